// Explore and Generate: one request, then responses up to one with a result.

#include "common/formats.h"
#include "common/status_macros.h"
#include "daemon/relay/relay.h"
#include "daemon/relay/steps.h"

namespace puzzled::daemon {
namespace {

// Lets `amend(call, response)` see each response before it is sent.
template <typename Response>
absl::Status RelayStream(const Route& route, const std::string& method, const auto& request,
                         const Write<Response>& write, auto amend) {
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  ASSIGN_OR_RETURN(const auto call, StartCall(route, method, context, request));
  Response response;
  const auto on_response = [&](absl::string_view bytes) {
    if (response.has_result()) return call->Reject("sent more after its result");
    RETURN_IF_ERROR(ParseResponse(*call, bytes, response));
    if (response.has_result()) return absl::OkStatus();
    amend(*call, response);
    return Forward(*call, write, response);
  };
  ASSIGN_OR_RETURN(const v1::Limit limit, ReadResponses(*call, on_response));
  if (limit != v1::LIMIT_UNSPECIFIED) {
    response.Clear();
    response.mutable_result()->set_limit(limit);
  }
  if (!response.has_result()) return call->Reject("ended without a result");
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
  if (!request.format().empty())
    RETURN_IF_ERROR(FindFormat(route.build.description, request.format()).status());
  return RelayStream(route, "Generate", request, write,
                     [&](WorkerCall& call, v1::GenerateResponse& response) {
                       response.set_build(route.build.image->build);
                       // The time limit is for each level.
                       if (!response.levels().empty() && !response.has_result())
                         call.RestartClock();
                     });
}

}  // namespace puzzled::daemon
