#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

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
    Duration time = kLongestDuration;         // On the clock below.
    uint64_t memory = 0;                      // Growth of the worker; 0 for no limit.
    uint32_t threads = 1;                     // Wanted.
    Duration client_wait = kLongestDuration;  // At one stretch.
    Duration load_time = kLongestDuration;
    bool lends_threads = false;  // To other calls, while it waits for its client.
    bool runs_long = false;      // As an earlier try has shown.
    // Ends the call from another thread, while its own is stuck waiting for the client.
    std::function<void(const absl::Status&)> hang_up = nullptr;
  };

  // Why the worker was killed.
  enum class Breach { kNone, kLoadTime, kTime, kMemory, kThreads, kClientWait, kPlaceWanted };

  // `place` is null for the daemon's own calls.
  Lease(std::shared_ptr<Worker> worker, std::unique_ptr<Place> place, Terms terms);

  Worker& worker() { return *worker_; }

  // Takes as many of the wanted threads as are free now. `elsewhere` are building tables.
  uint32_t TakeThreads(uint32_t elsewhere);

  // Grants the full time anew. With a new worker, the first call also says that it has loaded.
  void RestartClock();

  // The clock stands still in between. `bytes` went to or came from the client.
  void BeginClientWait();
  void EndClientWait(size_t bytes);

  // Kills the worker if a term is broken, and hangs up on a client that has stalled. Never waits
  // for either side.
  void Enforce(const Worker::Footprint& footprint, const Admission& admission);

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
  // These need mutex_.
  Breach FindBreach(const Worker::Footprint& footprint);
  Breach FindStall(const Admission& admission) const;
  bool IsOverMemory(const Worker::Footprint& footprint);

  const std::shared_ptr<Worker> worker_;
  const Terms terms_;
  std::mutex mutex_;  // Guards all below.
  std::unique_ptr<Place> place_;
  uint32_t threads_ = 1;
  bool threads_lent_ = false;
  bool loading_;
  // Both at the first inspection, which few calls last until.
  std::optional<uint64_t> memory_before_;
  std::optional<Duration> processor_time_before_;
  Clock::time_point clock_start_ = Clock::now();
  bool waiting_ = false;                         // For the client.
  Clock::time_point turn_start_ = clock_start_;  // Of that wait, or of the work since the last.
  Duration idleness_{};  // The waiting that neither work nor traffic has made up for.
  Breach breach_ = Breach::kNone;
  bool ended_ = false;
};

}  // namespace puzzled::daemon
