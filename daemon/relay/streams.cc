// Explore and Generate: one request, then responses up to one with a result.

#include "common/status_macros.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {
namespace {

// Lets `amend(call, response)` see each response before it is sent.
template <typename Response>
absl::Status RelayStream(const Route& route, const std::string& method, const auto& request,
                         const Write<Response>& write, auto amend) {
  using Event = WorkerCall::Event;
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  ASSIGN_OR_RETURN(const auto call, StartCall(route, method, context, request));
  Response response;
  for (bool ended = false; !ended;) {
    ASSIGN_OR_RETURN(const Event event, call->Next());
    if (event.kind == Event::kResponse) {
      if (response.has_result()) return call->Reject("sent more after its result");
      RETURN_IF_ERROR(ParseResponse(*call, event.response, response));
      if (response.has_result()) continue;
      amend(*call, response);
      RETURN_IF_ERROR(Forward(*call, write, response));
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
  amend(*call, response);
  *response.mutable_result()->mutable_limits() = context.limits();
  if (response.result().limit() != v1::LIMIT_UNSPECIFIED) route.record->outcome = "limit";
  write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace

absl::Status RelayExplore(const Route& route, const v1::ExploreRequest& request,
                          const Write<v1::ExploreResponse>& write) {
  RETURN_IF_ERROR(CheckStrategy(route.build.description, request.strategy()));
  return RelayStream(route, "Explore", request, write,
                     [&](WorkerCall& /*call*/, v1::ExploreResponse& response) {
                       if (!response.has_result()) return;
                       response.mutable_result()->set_build(route.build.image->build);
                       route.record->states = response.result().statistics().states_expanded();
                     });
}

absl::Status RelayGenerate(const Route& route, const v1::GenerateRequest& request,
                           const Write<v1::GenerateResponse>& write) {
  RETURN_IF_ERROR(CheckFormat(route.build.description, request.format()));
  return RelayStream(route, "Generate", request, write,
                     [&](WorkerCall& call, v1::GenerateResponse& response) {
                       response.set_build(route.build.image->build);
                       // The time limit is for each level.
                       if (!response.levels().empty() && !response.has_result())
                         call.RestartClock();
                     });
}

}  // namespace puzzled::daemon
