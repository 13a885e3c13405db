// Sharing out the daemon's file descriptors, so that connections cannot take those of the workers.

#pragma once

#include <cstdint>

#include "daemon/pool/worker_pool.h"

namespace puzzled::daemon {

// How many idle workers fit in a quarter of `limit`.
int RoomForIdleWorkers(int64_t limit);

// What `limit` leaves once all else has its most. Under a limit that is too low for that, an eighth
// of it: workers then give way to each other.
int RoomForConnections(int64_t limit, const WorkerPool::Options& pool, int plugin_files);

}  // namespace puzzled::daemon
