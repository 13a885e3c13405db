#include "daemon/descriptors.h"

#include <algorithm>

namespace puzzled::daemon {

int RoomForIdleWorkers(int64_t limit) { return static_cast<int>(limit / 4 / Worker::kDescriptors); }

int RoomForConnections(int64_t limit, const WorkerPool::Options& pool, int plugin_files) {
  // The listeners, gRPC's own, the metrics' connections, and those that start a worker.
  constexpr int64_t kFixed = 80;
  // A plugin file has two builds in memory while the new one is probed, in a worker of its own.
  const int64_t workers = int64_t{pool.admission.places()} + pool.max_idle() + plugin_files;
  const int64_t reserved = kFixed + int64_t{TableStore::kMaxTables} +
                           Worker::kDescriptors * workers + int64_t{2} * plugin_files;
  return static_cast<int>(std::max(limit - reserved, limit / 8));
}

}  // namespace puzzled::daemon
