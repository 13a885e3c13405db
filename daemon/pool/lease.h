#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "common/mutex.h"
#include "common/units.h"
#include "daemon/pool/admission.h"
#include "daemon/pool/worker.h"

namespace puzzled::daemon {

// The terms on which a call holds a worker and a place. The pool's own thread enforces them,
// because the call's thread may be stuck in a write to a client that has stopped reading.
// Thread-safe.
class Lease {
 public:
  struct Terms {
    Duration time = kMaxDuration;         // For each unit of work.
    uint64_t units = 1;                   // The most units of work in the call.
    Duration time_to_save = {};           // Added to `time` while a table is built.
    uint64_t memory = 0;                  // Growth of the worker; 0 for no limit.
    uint32_t threads = 1;                 // Wanted.
    Duration client_wait = kMaxDuration;  // At one stretch.
    Duration load_time = kMaxDuration;
    bool lends_threads = false;  // To other calls, while it waits for its client.
    bool runs_long = false;      // As an earlier try has shown.
    // Ends the call from another thread, while its own is stuck waiting for the client.
    std::function<void(const absl::Status&)> hang_up = nullptr;
  };

  // Why the worker was killed.
  enum class Breach {
    kNone,
    kLoadTime,
    kTime,
    kMemory,
    kThreads,
    kClientWait,
    kPlaceWanted,
    kShutdown
  };

  // `place` is null for the daemon's own calls.
  Lease(std::shared_ptr<Worker> worker, std::unique_ptr<Place> place, Terms terms);

  Worker& worker() { return *worker_; }

  // Takes as many of the wanted threads as are free now. `elsewhere` are building tables.
  uint32_t TakeThreads(uint32_t elsewhere);

  // Says that a new worker has loaded its plugin, which starts the call's clock.
  void EndLoading();

  // Raises Terms::units.
  void AllowUnits(uint64_t units);

  // The clock stands still in between. `bytes` went to or came from the client.
  void BeginClientWait();
  void EndClientWait(size_t bytes);

  // Kills the worker if a term is broken, and hangs up on a client that has stalled. Never waits
  // for either side.
  void Enforce(const Worker::Footprint& footprint, const Admission& admission);

  // Kills the worker because the daemon is stopping, and waits until it is gone.
  void KillForShutdown();

  // Whether the call is at work, and has had much processor time.
  bool RunsLong();

  Breach breach();

  // What the client is told after kClientWait or kPlaceWanted.
  absl::Status StallError(Breach breach) const;

  // Ends the enforcement. Returns the worker, unless it was killed.
  std::shared_ptr<Worker> End();

  // Lets the next call in. Do it once the worker is idle again, so that the call finds it.
  void GiveUpPlace();

 private:
  Breach FindBreach(const Worker::Footprint& footprint) PUZZLED_REQUIRES(mutex_);
  Breach FindStall(const Admission& admission) const PUZZLED_REQUIRES(mutex_);
  bool IsOverMemory(const Worker::Footprint& footprint) PUZZLED_REQUIRES(mutex_);
  bool IsOverTime(const Worker::Footprint& footprint) PUZZLED_REQUIRES(mutex_);

  const std::shared_ptr<Worker> worker_;
  const Terms terms_;
  Mutex mutex_;
  std::unique_ptr<Place> place_ PUZZLED_GUARDED_BY(mutex_);
  uint32_t threads_ PUZZLED_GUARDED_BY(mutex_) = 1;
  bool threads_lent_ PUZZLED_GUARDED_BY(mutex_) = false;
  bool loading_ PUZZLED_GUARDED_BY(mutex_);
  // Measured at the first inspection, so that a short call never pays for measuring.
  std::optional<uint64_t> memory_before_ PUZZLED_GUARDED_BY(mutex_);
  std::optional<Duration> processor_time_before_ PUZZLED_GUARDED_BY(mutex_);
  // Of this unit of work, and of the call.
  Clock::time_point clock_start_ PUZZLED_GUARDED_BY(mutex_) = Clock::now();
  Clock::time_point call_start_ PUZZLED_GUARDED_BY(mutex_) = clock_start_;
  uint64_t units_ PUZZLED_GUARDED_BY(mutex_) = terms_.units;
  // At the last inspection.
  uint64_t units_counted_ PUZZLED_GUARDED_BY(mutex_) = worker_->units_begun();
  // Whether it waits for the client, and since when it has been waiting or working.
  bool waiting_ PUZZLED_GUARDED_BY(mutex_) = false;
  Clock::time_point turn_start_ PUZZLED_GUARDED_BY(mutex_) = clock_start_;
  // The waiting that neither work nor traffic has made up for.
  Duration idleness_ PUZZLED_GUARDED_BY(mutex_) = {};
  Breach breach_ PUZZLED_GUARDED_BY(mutex_) = Breach::kNone;
  bool ended_ PUZZLED_GUARDED_BY(mutex_) = false;
};

}  // namespace puzzled::daemon
