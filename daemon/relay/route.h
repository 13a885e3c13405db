// Where a call runs, for whom, and within what.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "daemon/pool/worker_pool.h"
#include "daemon/report/call_record.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::daemon {

// A plugin build that has described itself.
struct Build {
  std::shared_ptr<PluginImage> image;
  v1::Solver description;
};

// The most that any call is granted.
struct Ceilings {
  Duration time = std::chrono::minutes(1);
  uint64_t memory = uint64_t{1} << 30;
  uint32_t threads = 1;
  uint64_t path_steps = 100'000;
  uint64_t request_size = uint64_t{8} << 20;
  Duration client_wait = std::chrono::minutes(5);
  Duration load_time = std::chrono::seconds(5);
  std::string cache_folder = {};  // Empty for none.
  bool ends_with_call = false;    // The daemon is private, and exits after this call.
};

// Where a call is to run, and for whom.
struct Route {
  WorkerPool& pool;
  const Build& build;
  const Ceilings& ceilings;
  Cancelled cancelled;
  CallRecord* record;                                          // For the relay to add to.
  std::function<void(const absl::Status&)> hang_up = nullptr;  // See Lease::Terms.
  // The call takes the place from there. Null for the daemon's own calls, which need none.
  std::unique_ptr<Place>* place = nullptr;
  bool runs_long = false;  // As an earlier try has shown.
};

// Sends a response; false if the client has gone. The `last` may wait to leave with the status.
template <typename Response>
using Write = std::function<bool(const Response& response, bool last)>;

}  // namespace puzzled::daemon
