// The limits that a call gets.

#pragma once

#include "absl/status/statusor.h"
#include "daemon/relay/route.h"
#include "puzzled/v1/call_context.pb.h"

namespace puzzled::daemon {

// The lower of what was asked and the ceilings.
absl::StatusOr<v1::CallContext> Grant(const v1::Limits& asked, const Route& route);

}  // namespace puzzled::daemon
