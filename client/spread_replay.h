#pragma once

#include "client/replay_call.h"

namespace puzzled::client {

// As RunReplay, and with the same answers. But once there are several replicas and the cases turn
// out to be slow, it spreads them over all. `solver` describes the one that is called. The job must
// have every callback up to on_results.
absl::StatusOr<ReplayEnd> RunReplayOnReplicas(Connection& connection, const v1::Solver& solver,
                                              const ReplayJob& job);

}  // namespace puzzled::client
