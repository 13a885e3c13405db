#pragma once

#include <condition_variable>
#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "daemon/pool/admission.h"
#include "daemon/pool/lease.h"
#include "daemon/pool/plugin_image.h"

namespace puzzled::daemon {

// Starts workers, keeps them warm between calls, and watches over the busy ones. Thread-safe.
class WorkerPool {
 public:
  struct Options {
    std::filesystem::path program;
    Admission::Options admission = {};
    Duration idle_time = std::chrono::minutes(5);  // Then a worker retires.
  };

  explicit WorkerPool(Options options);

  // Every lease must have been returned.
  ~WorkerPool();

  Admission& admission() { return admission_; }

  // Finds or starts a worker for `image`. `place` may be null, for the daemon's own calls.
  absl::StatusOr<std::shared_ptr<Lease>> Acquire(const std::shared_ptr<PluginImage>& image,
                                                 Admission::Place place, const Lease::Terms& terms,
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
  };

  std::shared_ptr<Worker> TakeIdle(const std::shared_ptr<PluginImage>& image);
  std::list<Idle> TakeRetired();  // Needs mutex_.
  void Supervise();

  const Options options_;
  Admission admission_;
  std::mutex mutex_;      // Guards the next four.
  std::list<Idle> idle_;  // Latest first.
  std::vector<std::shared_ptr<Lease>> leases_;
  bool supervisor_asleep_ = false;
  bool stopping_ = false;
  std::condition_variable wake_;
  std::thread supervisor_;
};

}  // namespace puzzled::daemon
