
#include "common/status_macros.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {

absl::Status RelayUnary(const Route& route, const std::string& method, const v1::Limits& limits,
                        const google::protobuf::MessageLite& request,
                        google::protobuf::MessageLite& response) {
  using Event = WorkerCall::Event;
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(limits, route));
  ASSIGN_OR_RETURN(const auto call, StartCall(route, method, context, request));
  const Clock::time_point start = Clock::now();
  for (int responses = 0;;) {
    ASSIGN_OR_RETURN(const Event event, call->Next());
    if (event.kind == Event::kResponse) {
      ++responses;
      RETURN_IF_ERROR(ParseResponse(*call, event.response, response));
    } else if (event.kind == Event::kWantsRequest) {
      call->SendEnd();
    } else if (event.kind == Event::kDone) {
      return responses == 1 ? absl::OkStatus() : call->Reject("did not send exactly one response");
    } else {
      // A plugin that stops by itself has one way to say so, whichever limit it reached.
      const Duration time = FromProto(context.limits().timeout());
      return absl::ResourceExhaustedError(
          event.kind == Event::kOutOfTime || Clock::now() - start >= time
              ? DescribeTimeLimit(time)
              : DescribeMemoryLimit(context.limits().max_memory_bytes()));
    }
  }
}

}  // namespace puzzled::daemon
