#include "daemon/pool/worker_call.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/log.h"
#include "common/status_macros.h"
#include "daemon/report/call_ending.h"
#include "daemon/report/metrics.h"
#include "puzzled/abi.h"

namespace puzzled::daemon {
namespace {

constexpr auto kCancelCheckInterval = std::chrono::milliseconds(10);
constexpr auto kTimeToWindDown = std::chrono::milliseconds(300);

// A trial is measured in processor time, so that a busy machine does not make a small call look
// long. A fresh worker has its pages to fault in and its caches to fill.
constexpr auto kTrialProcessorTime = std::chrono::milliseconds(3);
constexpr auto kFirstTrialProcessorTime = std::chrono::milliseconds(25);
constexpr auto kMaxTrialTime = std::chrono::milliseconds(250);
constexpr auto kTrialCheckInterval = std::chrono::milliseconds(2);

absl::string_view View(std::string_view text) { return {text.data(), text.size()}; }

void ReportKill(const PluginImage& image, const char* reason) {
  CountKill(image.name, reason);
  Log("worker_killed", {{"solver", image.name}, {"reason", reason}});
}

// `payload` is that of a kDone frame, and is not empty.
CallEnding EndingIn(std::string_view payload) {
  return CallEnding(static_cast<unsigned char>(payload[0]), View(payload.substr(1)));
}

bool LeavesWorkerSound(const CallEnding& ending) {
  return ending.kind() != CallEnding::kOutOfMemory && ending.kind() != CallEnding::kFailed;
}

}  // namespace

absl::StatusOr<std::unique_ptr<WorkerCall>> WorkerCall::Start(WorkerPool& pool,
                                                              std::unique_ptr<Place> place,
                                                              Request request) {
  const bool is_trial = place != nullptr && place->is_trial();
  ASSIGN_OR_RETURN(std::shared_ptr<Lease> lease,
                   pool.Acquire(request.image, std::move(place), request.terms, request.cancelled));
  std::unique_ptr<WorkerCall> call(
      new WorkerCall(pool, std::move(request), std::move(lease), is_trial));
  if (call->lease_->worker().loaded()) call->SendCall(/*fresh_worker=*/false);
  return call;
}

void WorkerCall::SendCall(bool fresh_worker) {
  Worker& worker = lease_->worker();
  if (is_trial_) {
    trial_end_ = Clock::now() + kMaxTrialTime;
    trial_processor_end_ =
        worker.ProcessorTime() + (fresh_worker ? kFirstTrialProcessorTime : kTrialProcessorTime);
  }
  const uint32_t threads = TakeThreads();
  worker.Send({{Frame::kCall, request_.method + '\0' + request_.make_context(threads)},
               {Frame::kThreads, std::to_string(threads)},
               {Frame::kRequest, request_.first_request}});
}

bool WorkerCall::HasOutrunTrial() const {
  return is_trial_ &&
         (Clock::now() > trial_end_ || lease_->worker().ProcessorTime() > trial_processor_end_);
}

WorkerCall::~WorkerCall() {
  if (lease_ != nullptr) Release(WindDown());
}

// A call that waits for a table uses no processor time, but it is no small call.
bool WorkerCall::SleepsThroughTrial() {
  constexpr int kMaxTimesAsleep = 3;
  Worker& worker = lease_->worker();
  if (is_trial_ && worker.loaded() && IsAsleep(worker.process().pid())) ++times_found_asleep_;
  return times_found_asleep_ > kMaxTimesAsleep;
}

absl::StatusOr<WorkerCall::Event> WorkerCall::Next() {
  Worker& worker = lease_->worker();
  while (true) {
    if (const Clock::time_point now = Clock::now();
        now - last_cancel_check_ >= kCancelCheckInterval) {
      if (request_.cancelled()) return absl::CancelledError();
      if (HasOutrunTrial()) return absl::AbortedError("");
      last_cancel_check_ = now;
    }
    const absl::StatusOr<std::optional<Frame>> received =
        worker.Receive(is_trial_ ? kTrialCheckInterval : kCancelCheckInterval);
    if (!received.ok()) return OnDeath(received.status().message());
    const std::optional<Frame>& frame = *received;
    if (!frame && (HasOutrunTrial() || SleepsThroughTrial())) return absl::AbortedError("");
    if (!frame) continue;
    if (frame->type == Frame::kDone && !frame->payload.empty()) return OnDone(frame->payload);
    if (frame->type == Frame::kLoaded && !worker.loaded()) {
      worker.set_loaded();
      lease_->EndLoading();
      SendCall(/*fresh_worker=*/true);
    } else if (frame->type == Frame::kWantRequest && worker.loaded()) {
      owes_request_ = true;
      return Event{Event::kWantsRequest};
    } else if (frame->type != Frame::kResponse || !worker.loaded()) {
      return Reject("sent garbage to the daemon");
    } else if (frame->payload.size() > PUZZLED_MAX_MESSAGE_SIZE) {
      return Reject(absl::StrCat("sent a message of ", FormatSize(frame->payload.size())));
    } else {
      return Event{Event::kResponse, View(frame->payload)};
    }
  }
}

void WorkerCall::Send(absl::string_view request) {
  owes_request_ = false;
  lease_->worker().Send({{Frame::kThreads, std::to_string(TakeThreads())},
                         {Frame::kRequest, {request.data(), request.size()}}});
}

void WorkerCall::SendEnd() {
  owes_request_ = false;
  lease_->worker().Send({{Frame::kNoMoreRequests}});
}

absl::StatusOr<WorkerCall::Event> WorkerCall::OnDone(std::string_view payload) {
  const CallEnding ending = EndingIn(payload);
  if (!lease_->worker().loaded()) return Reject("cannot be loaded: " + ending.message());
  const CallEnding::Kind kind = ending.kind();
  // Only WindDown cancels a call, so here a plugin that says it was cancelled has failed.
  if (kind == CallEnding::kFailed || kind == CallEnding::kCancelled) {
    return Reject(ending.AsFailure());
  }
  if (kind == CallEnding::kOk || kind == CallEnding::kRefused) {
    request_.image->crashes.RecordSuccess();
  }
  Release(/*reusable=*/LeavesWorkerSound(ending));
  if (kind == CallEnding::kRefused) return ending.AsError();
  if (kind == CallEnding::kOutOfTime) return Event{Event::kOutOfTime};
  if (kind == CallEnding::kOutOfMemory) return Event{Event::kOutOfMemory};
  return Event{Event::kDone};
}

absl::StatusOr<WorkerCall::Event> WorkerCall::OnDeath(absl::string_view how) {
  const Lease::Breach breach = lease_->breach();
  if (breach == Lease::Breach::kShutdown) {
    Release(/*reusable=*/false);
    return ShuttingDown();
  }
  if (breach == Lease::Breach::kThreads) return Reject("started too many threads or processes");
  if (!lease_->worker().loaded()) {
    if (breach == Lease::Breach::kLoadTime) {
      return Reject(
          absl::StrCat("hung while loading, for ", FormatDuration(request_.terms.load_time)));
    }
    return Reject(breach == Lease::Breach::kMemory ? "took too much memory while loading"
                                                   : absl::StrCat(how, " while loading"));
  }
  if (breach == Lease::Breach::kNone) return Reject(how);

  absl::Status stalled = lease_->StallError(breach);
  Release(/*reusable=*/false);
  if (breach == Lease::Breach::kTime || breach == Lease::Breach::kLoadTime) {
    ReportKill(*request_.image, "time");
    return Event{Event::kOutOfTime};
  }
  if (breach == Lease::Breach::kMemory) {
    ReportKill(*request_.image, "memory");
    return Event{Event::kOutOfMemory};
  }
  ReportKill(*request_.image, "client_wait");
  return stalled;
}

absl::Status WorkerCall::Reject(absl::string_view misbehaviour) {
  const PluginImage& image = *request_.image;
  request_.image->crashes.RecordCrash();
  if (lease_ != nullptr) Release(/*reusable=*/false);
  CountCrash(image.name);
  Log("plugin_crashed", {{"solver", image.name}, {"build", image.build}, {"error", misbehaviour}});
  return absl::InternalError(absl::StrCat("the plugin ", image.name, " ", misbehaviour));
}

// Cancels the call. Returns whether the worker came to rest in time, fit for another.
bool WorkerCall::WindDown() {
  Worker& worker = lease_->worker();
  if (!worker.loaded()) return false;
  worker.SetCancelled(true);
  if (owes_request_) SendEnd();
  for (const auto deadline = Clock::now() + kTimeToWindDown; Clock::now() < deadline;) {
    const absl::StatusOr<std::optional<Frame>> received = worker.Receive(kCancelCheckInterval);
    if (!received.ok()) return false;
    const std::optional<Frame>& frame = *received;
    if (frame && frame->type == Frame::kWantRequest) SendEnd();
    if (frame && frame->type == Frame::kDone) {
      worker.SetCancelled(false);
      return !frame->payload.empty() && LeavesWorkerSound(EndingIn(frame->payload));
    }
  }
  ReportKill(*request_.image, "cancelled");
  return false;
}

void WorkerCall::Release(bool reusable) {
  lease_->worker().FinishOutput();
  pool_.Release(std::exchange(lease_, nullptr), request_.image, reusable);
}

}  // namespace puzzled::daemon
