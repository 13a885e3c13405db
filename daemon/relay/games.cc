// Hints, Verify and Analyze, for which a limit is an answer.

#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "common/features.h"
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
};

void StampHint(const std::string& build, v1::HintResponse& hint, CallRecord& record) {
  hint.set_build(build);
  const auto is_unknown = [](const v1::LegalMove& move) { return move.remaining().has_limit(); };
  if (hint.remaining().has_limit() || absl::c_any_of(hint.moves(), is_unknown)) {
    record.outcome = "limit";
  }
}

class HintProtocol final : public GameProtocol<v1::HintResponse> {
 public:
  using GameProtocol::GameProtocol;

  void Stamp(const v1::Limits& /*granted*/) override { StampHint(build(), response(), record()); }
};

class StreamHintProtocol final : public ProtocolFor<v1::StreamHintResponse> {
 public:
  using ProtocolFor::ProtocolFor;

  const char* Inspect() override {
    if (response().has_best()) best_ = response().best();
    return nullptr;
  }

  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& /*granted*/) override {
    v1::HintResponse& hint = *response().mutable_result();
    hint.mutable_remaining()->set_limit(limit);
    if (best_) *hint.mutable_best() = *best_;
    return absl::OkStatus();
  }

  void Stamp(const v1::Limits& /*granted*/) override {
    if (has_result()) StampHint(build(), *response().mutable_result(), record());
  }

 private:
  std::optional<v1::Solution> best_;
};

class AnalyzeProtocol final : public ProtocolFor<v1::AnalyzeResponse> {
 public:
  using ProtocolFor::ProtocolFor;

  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& /*granted*/) override {
    response().mutable_par()->set_limit(limit);
    response().set_limit(limit);
    return absl::OkStatus();
  }

  void Stamp(const v1::Limits& granted) override {
    response().set_build(build());
    *response().mutable_limits() = granted;
    if (response().limit() != v1::LIMIT_UNSPECIFIED) record().outcome = "limit";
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
    if (response().remaining().has_limit() || response().par().has_limit()) {
      record().outcome = "limit";
    }
  }
};

}  // namespace

absl::Status RelayHint(const Route& route, const v1::HintRequest& request,
                       const Write<v1::HintResponse>& write) {
  const v1::Solver& solver = route.build.description;
  RETURN_IF_ERROR(CheckFeature(solver, "pictures", request.include_picture()));
  RETURN_IF_ERROR(CheckFeature(solver, "preview", request.preview()));
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  HintProtocol protocol(route, write);
  return Relay(route, "Hint", std::move(context), request, protocol);
}

absl::Status RelayStreamHint(const Route& route, const v1::StreamHintRequest& request,
                             const Write<v1::StreamHintResponse>& write) {
  const v1::Solver& solver = route.build.description;
  RETURN_IF_ERROR(CheckFeature(solver, "pictures", request.include_picture()));
  RETURN_IF_ERROR(CheckFeature(solver, "best-effort", request.best_effort()));
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  StreamHintProtocol protocol(route, write);
  return Relay(route, "StreamHint", std::move(context), request, protocol);
}

absl::Status RelayAnalyze(const Route& route, const v1::AnalyzeRequest& request,
                          const Write<v1::AnalyzeResponse>& write) {
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  AnalyzeProtocol protocol(route, write);
  return Relay(route, "Analyze", std::move(context), request, protocol);
}

absl::Status RelayVerify(const Route& route, const v1::VerifyRequest& request,
                         const Write<v1::VerifyResponse>& write) {
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  VerifyProtocol protocol(route, write);
  return Relay(route, "Verify", std::move(context), request, protocol);
}

}  // namespace puzzled::daemon
