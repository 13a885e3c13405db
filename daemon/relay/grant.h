// What a request may ask for.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "daemon/relay/route.h"
#include "puzzled/v1/call_context.pb.h"

namespace puzzled::daemon {

// These refuse what the plugin lacks, and might ignore. An empty name asks for nothing.
absl::Status CheckStrategy(const v1::Solver& solver, const std::string& strategy);
absl::Status CheckFormat(const v1::Solver& solver, const std::string& format);

// The lower of what was asked and the ceilings.
absl::StatusOr<v1::CallContext> Grant(const v1::Limits& asked, const Route& route);

}  // namespace puzzled::daemon
