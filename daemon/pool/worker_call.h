#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "daemon/pool/worker_pool.h"

namespace puzzled::daemon {

// One call into a plugin, in bytes. Whatever the plugin does comes out of Next as an event or as a
// status that is fit for the client. For one thread.
class WorkerCall {
 public:
  struct Request {
    std::shared_ptr<PluginImage> image;
    std::string method;
    // Gives the serialized CallContext, once the threads are known.
    std::function<std::string(uint32_t threads)> make_context;
    std::string first_request;
    Lease::Terms terms;
    Cancelled cancelled;
  };

  struct Event {
    enum Kind {
      kResponse,
      kWantsRequest,  // Answer with Send or SendEnd.
      kDone,          // This and the next two end the call, as an error does.
      kOutOfTime,
      kOutOfMemory,
    };

    Kind kind;
    absl::string_view response = {};  // Lasts until the next event.
  };

  // Waits for a worker. `place` is null for the daemon's own calls.
  static absl::StatusOr<std::unique_ptr<WorkerCall>> Start(WorkerPool& pool,
                                                           std::unique_ptr<Place> place,
                                                           Request request);

  // If the call has not ended, cancels it, and kills the worker unless it stops promptly.
  ~WorkerCall();

  // ABORTED if the place is for a trial, and the call has turned out too long for that.
  absl::StatusOr<Event> Next();
  void Send(absl::string_view request);
  void SendEnd();

  // As Lease's.
  void BeginClientWait() { lease_->BeginClientWait(); }
  void EndClientWait(size_t bytes) { lease_->EndClientWait(bytes); }
  void AllowUnits(uint64_t units) { lease_->AllowUnits(units); }

  // Ends the call because the plugin broke its contract: `misbehaviour` completes "the plugin NAME
  // ...".
  absl::Status Reject(absl::string_view misbehaviour);

 private:
  WorkerCall(WorkerPool& pool, Request request, std::shared_ptr<Lease> lease, bool is_trial)
      : pool_(pool), request_(std::move(request)), lease_(std::move(lease)), is_trial_(is_trial) {}

  uint32_t TakeThreads() { return lease_->TakeThreads(pool_.tables().building_threads()); }
  void SendCall(bool fresh_worker);
  bool HasOutrunTrial() const;
  bool SleepsThroughTrial();
  absl::StatusOr<Event> OnDone(std::string_view payload);
  absl::StatusOr<Event> OnDeath(absl::string_view how);
  bool WindDown();
  void Release(bool reusable);

  WorkerPool& pool_;
  const Request request_;
  std::shared_ptr<Lease> lease_;  // Null once the call has ended.
  const bool is_trial_;
  // When a trial ends, once it has begun: by the clock, and by the worker's processor time.
  Clock::time_point trial_end_ = Clock::time_point::max();
  Duration trial_processor_end_ = Duration::max();
  int times_found_asleep_ = 0;
  bool owes_request_ = false;
  Clock::time_point last_cancel_check_ = Clock::now();
};

}  // namespace puzzled::daemon
