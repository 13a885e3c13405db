#include "daemon/rpc/dispatcher.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/log.h"
#include "common/status_macros.h"
#include "daemon/report/errors.h"
#include "daemon/report/metrics.h"
#include "daemon/rpc/error_details.h"

namespace puzzled::daemon {
namespace {

constexpr size_t kMaxReloadsWaiting = 256;

// A larger request takes longer to parse than a trial lasts.
constexpr size_t kMaxTrialRequestBytes = size_t{64} << 10;

void Report(CallRecord record, const absl::Status& status, const std::string& peer) {
  if (!status.ok()) record.outcome = absl::AsciiStrToLower(absl::StatusCodeToString(status.code()));
  CountCall(record);
  using std::chrono::microseconds;
  LogSoon("call", {{"method", record.method},
                   {"solver", record.solver},
                   {"outcome", record.outcome},
                   {"duration_us", record.time / microseconds(1)},
                   {"queue_wait_us", record.queue_wait / microseconds(1)},
                   {"states_expanded", record.states},
                   {"peer", peer},
                   {"error", status.message()}});
}

}  // namespace

// One thread at a time has it.
struct Dispatcher::Call {
  const Method& method;
  const std::shared_ptr<Stream> stream;
  const std::string peer = stream->peer();
  const Clock::time_point start = Clock::now();
  CallRecord record = {.method = method.name};
  std::optional<Exchange> exchange = std::nullopt;
  std::shared_ptr<const Build> build = nullptr;  // That served the solver when the call came.
  bool is_part = false;
  uint64_t queued_bytes = 0;
  Clock::time_point arrival = {};  // At admission.
  int failed_trials = 0;
  absl::Status refusal = {};  // That stands unless a last trial succeeds.
  uint64_t reload_ticket = 0;
};

void Dispatcher::Begin(const Method& method, std::shared_ptr<Stream> stream) {
  const CallPointer call(new Call{method, std::move(stream)});
  // A replay begins with a short message. But a private daemon's client may be stopped at any
  // moment, for as long as its user likes.
  const bool is_brief = method.solver_field == Method::kInReplayStart && !ceilings_.ends_with_call;
  clients_.ReadThen(call->stream, is_brief, [this, call](Stream::Received first) {
    if (absl::Status error = Start(call, std::move(first)); !error.ok()) {
      Finish(call, std::move(error));
    }
  });
}

// Sends the call on its way, unless it returns an error.
absl::Status Dispatcher::Start(const CallPointer& call, Stream::Received first) {
  const Method& method = call->method;
  ASSIGN_OR_RETURN(std::optional<std::string> request, std::move(first));
  if (!request) return absl::InvalidArgumentError("the call has no request");
  if (method.solver_field != Method::kNoSolver) {
    ASSIGN_OR_RETURN(const CommonFields heading, HeadingOf(method, *request));
    ASSIGN_OR_RETURN(call->build, catalog_.Find(heading.first));
    call->record.solver = heading.first;
    call->is_part = heading.part;
  }
  const bool takes_trial = request->size() <= kMaxTrialRequestBytes;
  const bool sends_more = method.solver_field == Method::kInReplayStart;
  call->queued_bytes = request->size() + (sends_more ? kStreamWindow : 0);
  call->exchange.emplace(call->stream, *std::move(request));

  if (method.reloads_first) {
    const MutexLock lock(mutex_);
    if (reloading_.size() == kMaxReloadsWaiting) return Overloaded("too many reloads are waiting");
    call->reload_ticket = catalog_.RequestReload();
    reloading_.push_back(call);
  } else if (method.answer != nullptr) {
    Answer(call);
  } else if (call->is_part) {
    call->arrival = Clock::now();
    Queue(call, /*takes_trial=*/false);
  } else {
    call->arrival = Clock::now();
    std::unique_ptr<Place> place = pool_.admission().TryEnter(call->record.solver, takes_trial);
    if (place != nullptr) {
      Run(call, std::move(place));
    } else {
      Queue(call, takes_trial);
    }
  }
  return absl::OkStatus();
}

void Dispatcher::Answer(const CallPointer& call) {
  Finish(call, call->method.answer(catalog_, call->build.get(), *call->exchange));
}

void Dispatcher::Queue(const CallPointer& call, bool takes_trial) {
  const auto on_decision = [this, call](absl::StatusOr<std::unique_ptr<Place>> decision) {
    const auto place = std::make_shared<decltype(decision)>(std::move(decision));
    executor_.Post([this, call, place] {
      if (place->ok()) {
        Run(call, *std::move(*place));
      } else {
        OnRefusal(call, place->status());
      }
    });
  };
  pool_.admission().Apply({.solver = call->record.solver,
                           .takes_trial = takes_trial,
                           .is_part = call->is_part,
                           .bytes = call->queued_bytes,
                           .arrival = call->arrival,
                           .cancelled = [stream = call->stream] { return stream->cancelled(); },
                           .on_decision = on_decision});
}

// A small call can fail its trial by bad luck, so one that has waited in vain gets a second.
void Dispatcher::OnRefusal(const CallPointer& call, const absl::Status& refusal) {
  call->record.queue_wait = Clock::now() - call->arrival;
  const bool has_waited = call->record.queue_wait >= pool_.admission().options().max_wait;
  if (has_waited && call->failed_trials == 1 && absl::IsUnavailable(refusal)) {
    if (auto place = pool_.admission().TryEnter(call->record.solver, /*takes_trial=*/true)) {
      call->refusal = refusal;
      Run(call, std::move(place));
      return;
    }
  }
  Finish(call, refusal);
}

void Dispatcher::Run(const CallPointer& call, std::unique_ptr<Place> place) {
  Stream& stream = *call->stream;
  Exchange& exchange = *call->exchange;
  call->record.queue_wait = Clock::now() - call->arrival;
  call->record.outcome = "ok";
  exchange.BeginTry(place->is_trial());
  const Assignment assignment = {
      .pool = pool_,
      .build = *call->build,
      .ceilings = ceilings_,
      .cancelled = [&stream] { return stream.cancelled(); },
      .record = &call->record,
      .hang_up = [&stream](const absl::Status& why) { stream.HangUp(why); },
      .place = &place,
      .runs_long = call->failed_trials > 0};
  absl::Status status = absl::CancelledError();
  if (!stream.cancelled()) {
    executor_.RunBlocking([&] { status = call->method.relay(RouteOf(assignment), exchange); });
  }
  place.reset();
  if (!absl::IsAborted(status) && !exchange.outran_trial()) {
    Finish(call, std::move(status));
    return;
  }
  exchange.TakeHeld();
  ++call->failed_trials;
  if (call->refusal.ok()) {
    Queue(call, /*takes_trial=*/false);
  } else {
    Finish(call, call->refusal);
  }
}

void Dispatcher::Finish(const CallPointer& call, absl::Status status) {
  Stream& stream = *call->stream;
  if (stream.cancelled()) status = stream.CancellationStatus();
  Stream::Closing closing = CloseWith(status, call->build.get());
  if (call->exchange) closing.responses = call->exchange->TakeHeld();
  call->exchange.reset();
  call->build.reset();
  call->record.time = Clock::now() - call->start;

  // A replay whose client has gone looks for a moment like one that has sent all of its file. Any
  // other call is reported at once, so that whoever has its answer also finds it counted.
  const bool reports_later = status.ok() && call->method.solver_field == Method::kInReplayStart;
  if (!reports_later) Report(call->record, status, call->peer);
  clients_.Finish(call->stream, std::move(closing), [call, reports_later] {
    if (!reports_later) return;
    Stream& ended = *call->stream;
    Report(call->record, ended.cancelled() ? ended.CancellationStatus() : absl::OkStatus(),
           call->peer);
  });
}

void Dispatcher::Sweep() {
  pool_.admission().Sweep();
  const MutexLock lock(mutex_);
  reloading_.remove_if([this](const CallPointer& call) {
    const bool over = call->stream->cancelled() || catalog_.HasReloaded(call->reload_ticket);
    if (over) executor_.Post([this, call] { Answer(call); });
    return over;
  });
}

}  // namespace puzzled::daemon
