#include "common/status_macros.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {

absl::Status RelayExplore(const Route& route, const v1::ExploreRequest& request,
                          const Write<v1::ExploreResponse>& write) {
  using Event = WorkerCall::Event;
  RETURN_IF_ERROR(CheckStrategy(route.build.description, request.strategy()));
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  ASSIGN_OR_RETURN(const auto call, StartCall(route, "Explore", context, request));
  v1::ExploreResponse response;
  for (bool ended = false; !ended;) {
    ASSIGN_OR_RETURN(const Event event, call->Next());
    if (event.kind == Event::kResponse) {
      if (response.has_result()) return call->Reject("sent more after its result");
      RETURN_IF_ERROR(ParseResponse(*call, event.response, response));
      if (!response.has_result()) RETURN_IF_ERROR(Forward(*call, write, response));
    } else if (event.kind == Event::kWantsRequest) {
      call->SendEnd();
    } else if (event.kind == Event::kDone) {
      if (!response.has_result()) return call->Reject("ended without a result");
      ended = true;
    } else {
      response.Clear();
      response.mutable_result()->set_limit(event.kind == Event::kOutOfTime ? v1::LIMIT_TIME
                                                                           : v1::LIMIT_MEMORY);
      ended = true;
    }
  }
  response.mutable_result()->set_build(route.build.image->build);
  *response.mutable_result()->mutable_limits() = context.limits();
  write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::daemon
