#pragma once

#include <string>

namespace puzzled::client {

// Starts $BROWSER, or on a desktop the usual one. Otherwise it does nothing.
void OpenBrowser(std::string url);

}  // namespace puzzled::client
