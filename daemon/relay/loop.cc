#include "daemon/relay/loop.h"

#include <memory>
#include <utility>

#include "common/status_macros.h"
#include "daemon/pool/worker_call.h"
#include "daemon/relay/protocol.h"

namespace puzzled::daemon {
namespace {

using Event = WorkerCall::Event;

class RelayLoop {
 public:
  RelayLoop(const Assignment& assignment, v1::CallContext context, Protocol& protocol)
      : assignment_(assignment), context_(std::move(context)), protocol_(protocol) {}

  absl::Status Start(const std::string& method, const Protocol::Message& request) {
    const v1::Limits& limits = context_.limits();
    const Lease::Terms terms = {.time = FromProto(limits.timeout()),
                                .units = protocol_.units_of_work(),
                                .time_to_save = FromProto(context_.time_to_save()),
                                .memory = limits.max_memory_bytes(),
                                .threads = limits.threads(),
                                .client_wait = assignment_.ceilings.client_wait,
                                .load_time = assignment_.ceilings.load_time,
                                .lends_threads = protocol_.streams_requests(),
                                .runs_long = assignment_.runs_long,
                                .hang_up = assignment_.hang_up};
    const auto make_context = [this](uint32_t threads) {
      context_.mutable_limits()->set_threads(threads);
      return context_.SerializeAsString();
    };
    std::unique_ptr<Place> place =
        assignment_.place != nullptr ? std::move(*assignment_.place) : nullptr;
    ASSIGN_OR_RETURN(call_, WorkerCall::Start(assignment_.pool, std::move(place),
                                              {.image = assignment_.build.image,
                                               .method = method,
                                               .make_context = make_context,
                                               .first_request = request.SerializeAsString(),
                                               .terms = terms,
                                               .cancelled = assignment_.cancelled}));
    return absl::OkStatus();
  }

  absl::Status Run() {
    while (true) {
      const absl::StatusOr<Event> event = call_->Next();
      if (!event.ok()) return protocol_.Explain(event.status());
      switch (event->kind) {
        case Event::kResponse:
          RETURN_IF_ERROR(TakeResponse(event->response));
          break;
        case Event::kWantsRequest:
          RETURN_IF_ERROR(ForwardRequest());
          break;
        case Event::kDone:
          if (!holds_result_) return call_->Reject("ended without a result");
          return EndWithResult(protocol_, context_.limits());
        case Event::kOutOfTime:
          return EndAtLimit(protocol_, v1::LIMIT_TIME, context_.limits());
        case Event::kOutOfMemory:
          return EndAtLimit(protocol_, v1::LIMIT_MEMORY, context_.limits());
      }
    }
  }

 private:
  absl::Status TakeResponse(absl::string_view bytes) {
    if (holds_result_) return call_->Reject("sent more after its result");
    if (!protocol_.response().ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
      return call_->Reject("sent a response that is garbage, or holds text that is not UTF-8");
    }
    if (const char* fault = protocol_.Inspect()) return call_->Reject(fault);
    holds_result_ = protocol_.has_result();
    if (holds_result_) return absl::OkStatus();

    protocol_.Stamp(context_.limits());
    call_->BeginClientWait();
    const bool sent = protocol_.Send(/*last=*/false);
    call_->EndClientWait(sent ? protocol_.response().ByteSizeLong() : 0);
    return sent ? absl::OkStatus() : absl::CancelledError();
  }

  absl::Status ForwardRequest() {
    call_->BeginClientWait();
    const absl::StatusOr<const Protocol::Message*> request = protocol_.NextRequest();
    const bool received = request.ok() && *request != nullptr;
    const std::string bytes = received ? (*request)->SerializeAsString() : "";
    call_->EndClientWait(bytes.size());
    RETURN_IF_ERROR(request.status());
    if (!received) {
      call_->SendEnd();
      return absl::OkStatus();
    }
    call_->AllowUnits(protocol_.units_of_work());
    call_->Send(bytes);
    return absl::OkStatus();
  }

  const Assignment& assignment_;
  v1::CallContext context_;
  Protocol& protocol_;
  std::unique_ptr<WorkerCall> call_;
  bool holds_result_ = false;
};

}  // namespace

Route RouteOf(const Assignment& assignment) {
  const auto carry = [&assignment](GrantedCall call) {
    RelayLoop loop(assignment, std::move(call.context), call.protocol);
    RETURN_IF_ERROR(loop.Start(call.method, call.request));
    return loop.Run();
  };
  const Build& build = assignment.build;
  return {build.description, build.image->build, assignment.ceilings, assignment.record, carry};
}

}  // namespace puzzled::daemon
