// Runs the parts of one job at the same time, and takes their results in order. Which replica gets
// a part is for gRPC's balancing to say.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>

#include "absl/status/statusor.h"
#include "client/connection.h"

namespace puzzled::client {

// Why the parts of a job cannot be joined.
inline constexpr char kBuildsDiffer[] =
    "the plugin changed during the job, or the replicas have different builds of it";

// What a part leaves to be done in its turn.
struct Delivery {
  size_t bytes = 0;  // That it holds until then.

  // Returns whether the job goes on.
  std::function<absl::StatusOr<bool>()> deliver;
};

// It runs on a thread of its own, and again from its start if it has lost its replica. It should
// end soon after `stop`.
using Part = std::function<absl::StatusOr<Delivery>(const std::stop_token& stop)>;

// `next_part` gives null if no more are needed for now. It and the deliveries run on the calling
// thread. The job ends when a delivery says so, when a part fails, or when all have been delivered.
// `threads` are those of each daemon.
absl::Status Spread(const Connection& connection, uint32_t threads,
                    const std::function<Part()>& next_part);

}  // namespace puzzled::client
