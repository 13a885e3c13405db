#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {

absl::Status RelayUnary(const Route& route, const std::string& method, const v1::Limits& limits,
                        const google::protobuf::MessageLite& request,
                        google::protobuf::MessageLite& response) {
  using Event = WorkerCall::Event;
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(limits, route));
  ASSIGN_OR_RETURN(const auto call, StartCall(route, method, context, request));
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
      return absl::ResourceExhaustedError(
          absl::StrCat(route.build.image->name, " ran out of time or memory in ", method));
    }
  }
}

}  // namespace puzzled::daemon
