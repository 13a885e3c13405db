// Refusing a request for what the plugin lacks, and might ignore.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::daemon {

// UNIMPLEMENTED if the request uses a field that the solver would ignore, because it lacks the
// feature. `request` is the first of any RPC.
absl::Status CheckFeatures(const v1::Solver& solver, const google::protobuf::MessageLite& request);

// An empty name asks for nothing.
absl::Status CheckStrategy(const v1::Solver& solver, const std::string& strategy);
absl::Status CheckFormat(const v1::Solver& solver, const std::string& format);

}  // namespace puzzled::daemon
