#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace puzzled {

// The start of what a user gave, in double quotes and safe to show, for an error's message.
std::string Quote(absl::string_view text);

}  // namespace puzzled
