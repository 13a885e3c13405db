#include <string>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/formats.h"
#include "common/status_macros.h"
#include "daemon/relay/relay.h"
#include "daemon/relay/steps.h"
#include "daemon/report/errors.h"

namespace puzzled::daemon {
namespace {

using Event = WorkerCall::Event;

class ReplayRelay {
 public:
  ReplayRelay(WorkerCall& call, const Route& route, const v1::Limits& limits,
              v1::ReplayRequest& request, const ReadReplay& read,
              const Write<v1::ReplayResponse>& write)
      : call_(call),
        record_(*route.record),
        build_(route.build.image->build),
        limits_(limits),
        request_(request),
        read_(read),
        write_(write),
        input_bytes_(request.input().size()) {}

  // Relays all but the message with the result, which it returns once the plugin is done.
  absl::StatusOr<v1::ReplayResponse> Run() {
    while (true) {
      ASSIGN_OR_RETURN(const Event event, Next());
      switch (event.kind) {
        case Event::kResponse:
          RETURN_IF_ERROR(OnResponse(event.response));
          break;
        case Event::kWantsRequest:
          RETURN_IF_ERROR(ForwardRequest());
          break;
        case Event::kDone:
          if (!response_.has_result()) return call_.Reject("ended without a result");
          return Finished();
        case Event::kOutOfTime:
          return LimitReached(v1::LIMIT_TIME, DescribeTimeLimit(FromProto(limits_.timeout())));
        case Event::kOutOfMemory:
          return LimitReached(v1::LIMIT_MEMORY, DescribeMemoryLimit(limits_.max_memory_bytes()));
      }
    }
  }

 private:
  absl::StatusOr<Event> Next() {
    absl::StatusOr<Event> event = call_.Next();
    if (absl::IsInvalidArgument(event.status()) && response_.has_error()) {
      return OnLine(event.status(), response_.error().line());
    }
    if (!absl::IsInternal(event.status())) return event;
    return absl::InternalError(
        absl::StrCat(event.status().message(), " (on line ", line_, " or later)"));
  }

  absl::Status OnResponse(absl::string_view bytes) {
    if (response_.has_result()) return call_.Reject("sent more after its result");
    RETURN_IF_ERROR(ParseResponse(call_, bytes, response_));
    response_.set_build(std::exchange(build_, {}));
    for (const v1::CaseError& error : response_.skipped()) RecordFailure(error);
    output_bytes_ += response_.output().size();
    line_ = std::max(line_, response_.line());
    // The time limit is for each case.
    if (response_.cases() > cases_) call_.RestartClock();
    cases_ = std::max(cases_, response_.cases());
    if (response_.has_result()) return absl::OkStatus();
    return Forward(call_, write_, response_);
  }

  // Bad input counts for more than a limit, as in the client's exit status.
  void RecordFailure(const v1::CaseError& error) {
    if (error.limit() == v1::LIMIT_UNSPECIFIED) {
      record_.outcome = "invalid_argument";
    } else if (record_.outcome == "ok") {
      record_.outcome = "limit";
    }
  }

  absl::Status ForwardRequest() {
    absl::StatusOr<bool> more;
    call_.WaitForClient(request_, [&] {
      more = read_(request_);
      return more.value_or(false);
    });
    RETURN_IF_ERROR(more.status());
    if (!*more) {
      call_.SendEnd();
      return absl::OkStatus();
    }
    if (request_.has_start()) {
      return absl::InvalidArgumentError("start: only the first message may have it");
    }
    input_bytes_ += request_.input().size();
    std::ignore = request_.SerializeToString(&serialized_);
    call_.RestartClock();
    call_.Send(serialized_);
    return absl::OkStatus();
  }

  // The answers that the plugin had not sent went with it, so the line is only a bound.
  v1::ReplayResponse LimitReached(v1::Limit limit, absl::string_view description) {
    output_bytes_ -= response_.has_result() ? response_.output().size() : 0;
    response_.Clear();
    response_.set_cases(cases_);
    response_.set_build(build_);
    v1::CaseError& error = *response_.mutable_error();
    error.set_line(line_);
    error.set_limit(limit);
    error.set_message(absl::StrCat(description, " on this line or a later one"));
    return Finished();
  }

  v1::ReplayResponse Finished() {
    if (response_.has_error()) RecordFailure(response_.error());
    if (response_.result().has_difference() && record_.outcome == "ok") record_.outcome = "wrong";
    response_.mutable_result()->set_input_bytes(input_bytes_);
    response_.mutable_result()->set_output_bytes(output_bytes_);
    return std::move(response_);
  }

  WorkerCall& call_;
  CallRecord& record_;
  std::string build_;  // Empty once it has been sent.
  const v1::Limits& limits_;
  v1::ReplayRequest& request_;
  const ReadReplay& read_;
  const Write<v1::ReplayResponse>& write_;
  v1::ReplayResponse response_;
  std::string serialized_;
  uint64_t input_bytes_;
  uint64_t output_bytes_ = 0;
  uint64_t cases_ = 0;
  uint64_t line_ = 1;
};

}  // namespace

absl::Status RelayReplay(const Route& route, v1::ReplayRequest& request, const ReadReplay& read,
                         const Write<v1::ReplayResponse>& write) {
  const v1::Solver& solver = route.build.description;
  const v1::ReplayStart& start = request.start();
  if (!start.format().empty()) RETURN_IF_ERROR(FindFormat(solver, start.format()).status());
  RETURN_IF_ERROR(CheckFeature(solver, start.has_compare() ? "compare" : ""));
  RETURN_IF_ERROR(CheckFeature(solver, start.explain() ? "explain" : ""));
  RETURN_IF_ERROR(CheckFeature(solver, start.keep_going() ? "keep-going" : ""));
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(start.limits(), route));
  ASSIGN_OR_RETURN(const auto call, StartCall(route, "Replay", context, request));
  ASSIGN_OR_RETURN(const v1::ReplayResponse last,
                   ReplayRelay(*call, route, context.limits(), request, read, write).Run());
  write(last, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::daemon
