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
    Duration client_wait = kLongestDuration;  // At one stretch.
    Duration load_time = kLongestDuration;
    // Ends the call from another thread, while its own is stuck waiting for the client.
    std::function<void(const absl::Status&)> hang_up = nullptr;
  };

  // Why the worker was killed.
  enum class Breach { kNone, kLoadTime, kTime, kMemory, kClientWait, kPlaceWanted };

  Lease(std::shared_ptr<Worker> worker, Admission::Place place, Terms terms);

  Worker& worker() { return *worker_; }

  // Grants the full time anew. With a new worker, the first call also says that it has loaded.
  void RestartClock();

  // The clock stands still in between.
  void BeginClientWait();
  void EndClientWait();

  // Kills the worker and frees the place if a term is broken. Never waits for either side.
  void Enforce(Admission& admission);

  Breach breach();

  // What the client is told after kClientWait or kPlaceWanted.
  absl::Status StallError(Breach breach) const;

  // Ends the enforcement. Returns the worker, unless it was killed.
  std::shared_ptr<Worker> End();

  // Lets the next call in. Do it once the worker is idle again, so that the call finds it.
  void GiveUpPlace();

 private:
  Breach FindBreach(Admission& admission);  // Needs mutex_.

  const std::shared_ptr<Worker> worker_;
  const Terms terms_;
  std::mutex mutex_;  // Guards all below.
  Admission::Place place_;
  bool loading_;
  std::optional<uint64_t> memory_before_;  // At the first inspection, which few calls last until.
  Clock::time_point clock_start_ = Clock::now();
  std::optional<Clock::time_point> waiting_since_;
  Breach breach_ = Breach::kNone;
  bool ended_ = false;
};

}  // namespace puzzled::daemon
