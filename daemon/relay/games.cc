// Hint and Verify, for which a limit is an answer.

#include <utility>

#include "common/status_macros.h"
#include "daemon/relay/grant.h"
#include "daemon/relay/loop.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {
namespace {

template <typename Response>
class GameProtocol : public ProtocolFor<Response> {
 public:
  using ProtocolFor<Response>::ProtocolFor;

  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& /*granted*/) final {
    this->response().mutable_remaining()->set_limit(limit);
    return absl::OkStatus();
  }

 protected:
  void RecordIfUnknown(const v1::Distance& distance) {
    if (distance.has_limit()) this->record().outcome = "limit";
  }
};

class HintProtocol final : public GameProtocol<v1::HintResponse> {
 public:
  using GameProtocol::GameProtocol;

  void Stamp(const v1::Limits& /*granted*/) override {
    response().set_build(build());
    RecordIfUnknown(response().remaining());
    for (const v1::LegalMove& move : response().moves()) RecordIfUnknown(move.remaining());
  }
};

v1::Verdict VerdictOf(const v1::VerifyResponse& game) {
  if (game.has_illegal()) return v1::VERDICT_ILLEGAL;
  if (!game.has_par()) return v1::VERDICT_LIMIT;
  const bool at_goal = game.remaining().has_steps() && game.remaining().steps() == 0;
  return at_goal ? v1::VERDICT_SOLVED : v1::VERDICT_UNFINISHED;
}

class VerifyProtocol final : public GameProtocol<v1::VerifyResponse> {
 public:
  using GameProtocol::GameProtocol;

  void Stamp(const v1::Limits& /*granted*/) override {
    response().set_build(build());
    response().set_verdict(VerdictOf(response()));
    RecordIfUnknown(response().remaining());
    RecordIfUnknown(response().par());
  }
};

}  // namespace

absl::Status RelayHint(const Route& route, const v1::HintRequest& request,
                       const Write<v1::HintResponse>& write) {
  const v1::Solver& solver = route.build.description;
  RETURN_IF_ERROR(CheckFeature(solver, request.include_picture() ? "pictures" : ""));
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  HintProtocol protocol(route, write);
  return Relay(route, "Hint", std::move(context), request, protocol);
}

absl::Status RelayVerify(const Route& route, const v1::VerifyRequest& request,
                         const Write<v1::VerifyResponse>& write) {
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  VerifyProtocol protocol(route, write);
  return Relay(route, "Verify", std::move(context), request, protocol);
}

}  // namespace puzzled::daemon
