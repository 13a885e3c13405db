#pragma once

#include <algorithm>
#include <condition_variable>
#include <limits>
#include <list>
#include <memory>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mutex.h"
#include "daemon/pool/admission.h"
#include "daemon/pool/lease.h"
#include "daemon/pool/plugin_image.h"
#include "daemon/tables/table_server.h"

namespace puzzled::daemon {

// Starts workers, keeps them warm between calls, and watches over them all. Thread-safe.
class WorkerPool {
 public:
  struct Options {
    Worker::Options worker;
    Admission::Options admission = {};
    TableStore::Options tables = {};
    Duration idle_time = std::chrono::minutes(5);  // Then a worker retires.
    bool lowers_long_calls = true;                 // In priority, so that small ones go first.
    int max_idle_by_descriptors = std::numeric_limits<int>::max();

    int max_idle() const { return std::min(2 * admission.max_calls + 16, max_idle_by_descriptors); }
  };

  struct Counts {
    int busy = 0;
    int idle = 0;
  };

  explicit WorkerPool(Options options);

  // Every lease must have been returned.
  ~WorkerPool();

  Admission& admission() { return admission_; }
  const TableStore& tables() const { return tables_; }
  Counts counts();

  // Finds or starts a worker for `image`. `place` may be null, for the daemon's own calls.
  absl::StatusOr<std::shared_ptr<Lease>> Acquire(const std::shared_ptr<PluginImage>& image,
                                                 std::unique_ptr<Place> place,
                                                 const Lease::Terms& terms,
                                                 const Cancelled& cancelled);

  // Ends a lease. Its worker is killed unless it is `reusable`.
  void Release(const std::shared_ptr<Lease>& lease, const std::shared_ptr<PluginImage>& image,
               bool reusable);

  // Kills every worker, busy or not, and waits until they are gone.
  void KillAll();

 private:
  struct Idle {
    std::shared_ptr<Worker> worker;
    std::weak_ptr<PluginImage> image;
    Clock::time_point since;
    std::optional<Duration> processor_time = std::nullopt;  // At its last inspection.
  };

  std::shared_ptr<Worker> TakeIdle(const std::shared_ptr<PluginImage>& image, bool runs_long);
  absl::StatusOr<std::shared_ptr<Worker>> StartWorker(const std::shared_ptr<PluginImage>& image);
  void Supervise();
  void InspectBusy();
  void InspectIdle();
  bool MayStay(Idle& idle, const Worker::Footprint& footprint) const;

  const Options options_;
  Admission admission_;
  TableStore tables_;
  TableServer table_server_{tables_};
  Mutex start_mutex_;  // Starting a worker takes many descriptors for a moment.
  Mutex mutex_;
  std::list<Idle> idle_ PUZZLED_GUARDED_BY(mutex_);  // Latest first.
  std::vector<std::shared_ptr<Lease>> leases_ PUZZLED_GUARDED_BY(mutex_);
  bool supervisor_asleep_ PUZZLED_GUARDED_BY(mutex_) = false;
  bool stopping_ PUZZLED_GUARDED_BY(mutex_) = false;
  std::condition_variable wake_;
  std::thread supervisor_;
};

}  // namespace puzzled::daemon
