// The methods with one request and one response.

#include "absl/algorithm/container.h"
#include "common/status_macros.h"
#include "daemon/relay/relay.h"
#include "daemon/relay/steps.h"

namespace puzzled::daemon {
namespace {

struct Exchanged {
  v1::Limit reached;  // If one was, the response is empty.
  v1::Limits granted;
};

absl::StatusOr<Exchanged> Exchange(const Route& route, const std::string& method,
                                   const v1::Limits& limits,
                                   const google::protobuf::MessageLite& request,
                                   google::protobuf::MessageLite& response) {
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(limits, route));
  ASSIGN_OR_RETURN(const auto call, StartCall(route, method, context, request));

  int responses = 0;
  const auto on_response = [&](absl::string_view bytes) {
    ++responses;
    return ParseResponse(*call, bytes, response);
  };
  ASSIGN_OR_RETURN(const v1::Limit limit, ReadResponses(*call, on_response));
  if (limit != v1::LIMIT_UNSPECIFIED) {
    response.Clear();
  } else if (responses != 1) {
    return call->Reject("did not send exactly one response");
  }
  return Exchanged{limit, std::move(*context.mutable_limits())};
}

// For a hint or a move check, a limit is an answer.
absl::Status RelayGame(const Route& route, const std::string& method, const auto& request,
                       auto& response) {
  ASSIGN_OR_RETURN(const Exchanged end,
                   Exchange(route, method, request.limits(), request, response));
  if (end.reached != v1::LIMIT_UNSPECIFIED) response.mutable_remaining()->set_limit(end.reached);
  if (response.remaining().has_limit()) route.record->outcome = "limit";
  response.set_build(route.build.image->build);
  return absl::OkStatus();
}

v1::Verdict VerdictOf(const v1::VerifyResponse& game) {
  if (game.has_illegal()) return v1::VERDICT_ILLEGAL;
  if (!game.has_par()) return v1::VERDICT_LIMIT;
  const bool at_goal = game.remaining().has_steps() && game.remaining().steps() == 0;
  return at_goal ? v1::VERDICT_SOLVED : v1::VERDICT_UNFINISHED;
}

}  // namespace

absl::Status RelayHint(const Route& route, const v1::HintRequest& request,
                       v1::HintResponse& response) {
  RETURN_IF_ERROR(
      CheckFeature(route.build.description, request.include_picture() ? "pictures" : ""));
  RETURN_IF_ERROR(RelayGame(route, "Hint", request, response));
  const auto is_unknown = [](const v1::LegalMove& move) { return move.remaining().has_limit(); };
  if (absl::c_any_of(response.moves(), is_unknown)) route.record->outcome = "limit";
  return absl::OkStatus();
}

absl::Status RelayVerify(const Route& route, const v1::VerifyRequest& request,
                         v1::VerifyResponse& response) {
  RETURN_IF_ERROR(RelayGame(route, "Verify", request, response));
  response.set_verdict(VerdictOf(response));
  if (response.par().has_limit()) route.record->outcome = "limit";
  return absl::OkStatus();
}

absl::Status RelayUnary(const Route& route, const std::string& method, const v1::Limits& limits,
                        const google::protobuf::MessageLite& request,
                        google::protobuf::MessageLite& response) {
  ASSIGN_OR_RETURN(const Exchanged end, Exchange(route, method, limits, request, response));
  if (end.reached == v1::LIMIT_UNSPECIFIED) return absl::OkStatus();
  return absl::ResourceExhaustedError(end.reached == v1::LIMIT_TIME
                                          ? DescribeTimeLimit(FromProto(end.granted.timeout()))
                                          : DescribeMemoryLimit(end.granted.max_memory_bytes()));
}

}  // namespace puzzled::daemon
