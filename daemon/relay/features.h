#pragma once

#include "absl/status/status.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::daemon {

// UNIMPLEMENTED if the request uses a field that the solver would ignore, because it lacks the
// feature. `request` is the first of any RPC.
absl::Status CheckFeatures(const v1::Solver& solver, const google::protobuf::MessageLite& request);

}  // namespace puzzled::daemon
