#pragma once

#include "absl/strings/string_view.h"

namespace puzzled::daemon {

// Sends a state such as "READY=1" to the service manager, if there is one; see sd_notify(3). It is
// one datagram, which is not worth loading libsystemd at every start for.
void NotifyServiceManager(absl::string_view state);

}  // namespace puzzled::daemon
