// Hints, Verify and Analyze, for which a limit is an answer.

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "daemon/relay/protocol.h"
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

// Blames the limit for a distance that the plugin had not found when it was stopped.
void LeaveOpenAt(v1::Limit limit, v1::Distance& distance) {
  if (!distance.has_steps() && !distance.has_dead_end()) distance.set_limit(limit);
}

void StampHint(const std::string& build, v1::HintResponse& hint, CallRecord& record) {
  hint.set_build(build);
  record.states = hint.statistics().states_expanded();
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
    if (response().has_so_far()) so_far_ = response().so_far();
    return nullptr;
  }

  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& /*granted*/) override {
    v1::HintResponse& hint = *response().mutable_result();
    hint = std::move(so_far_);
    LeaveOpenAt(limit, *hint.mutable_remaining());
    for (v1::LegalMove& move : *hint.mutable_moves()) LeaveOpenAt(limit, *move.mutable_remaining());
    if (best_ && hint.remaining().has_limit()) AddBest(*best_, hint);
    return absl::OkStatus();
  }

  void Stamp(const v1::Limits& /*granted*/) override {
    if (has_result()) StampHint(build(), *response().mutable_result(), record());
  }

 private:
  // The first move listed has to be that solution's.
  static void AddBest(const v1::Solution& best, v1::HintResponse& hint) {
    *hint.mutable_best() = best;
    if (best.path_size() < 2) return;
    const auto is_advised = [&](const v1::LegalMove* move) {
      return move->move() == best.path(1).move();
    };
    std::stable_partition(hint.mutable_moves()->pointer_begin(),
                          hint.mutable_moves()->pointer_end(), is_advised);
  }

  std::optional<v1::Solution> best_;
  v1::HintResponse so_far_;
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

void StampGame(const std::string& build, v1::VerifyResponse& game, CallRecord& record) {
  game.set_build(build);
  game.set_verdict(VerdictOf(game));
  if (game.remaining().has_limit() || game.par().has_limit()) record.outcome = "limit";
}

class VerifyProtocol final : public GameProtocol<v1::VerifyResponse> {
 public:
  using GameProtocol::GameProtocol;

  void Stamp(const v1::Limits& /*granted*/) override { StampGame(build(), response(), record()); }
};

class StreamVerifyProtocol final : public ProtocolFor<v1::StreamVerifyResponse> {
 public:
  using ProtocolFor::ProtocolFor;

  const char* Inspect() override {
    if (response().has_so_far()) so_far_ = response().so_far();
    return nullptr;
  }

  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& /*granted*/) override {
    v1::VerifyResponse& game = *response().mutable_result();
    game = std::move(so_far_);
    LeaveOpenAt(limit, *game.mutable_remaining());
    if (game.has_par()) LeaveOpenAt(limit, *game.mutable_par());
    return absl::OkStatus();
  }

  void Stamp(const v1::Limits& /*granted*/) override {
    if (response().has_so_far()) {
      response().mutable_so_far()->set_verdict(VerdictOf(response().so_far()));
    }
    if (has_result()) StampGame(build(), *response().mutable_result(), record());
  }

 private:
  v1::VerifyResponse so_far_;
};

}  // namespace

absl::Status RelayHint(const Route& route, const v1::HintRequest& request,
                       const Write<v1::HintResponse>& write) {
  return GrantAndRelay<HintProtocol>(route, "Hint", request, write);
}

absl::Status RelayStreamHint(const Route& route, const v1::StreamHintRequest& request,
                             const Write<v1::StreamHintResponse>& write) {
  return GrantAndRelay<StreamHintProtocol>(route, "StreamHint", request, write);
}

absl::Status RelayAnalyze(const Route& route, const v1::AnalyzeRequest& request,
                          const Write<v1::AnalyzeResponse>& write) {
  return GrantAndRelay<AnalyzeProtocol>(route, "Analyze", request, write);
}

absl::Status RelayVerify(const Route& route, const v1::VerifyRequest& request,
                         const Write<v1::VerifyResponse>& write) {
  return GrantAndRelay<VerifyProtocol>(route, "Verify", request, write);
}

absl::Status RelayStreamVerify(const Route& route, const v1::StreamVerifyRequest& request,
                               const Write<v1::StreamVerifyResponse>& write) {
  return GrantAndRelay<StreamVerifyProtocol>(route, "StreamVerify", request, write);
}

}  // namespace puzzled::daemon
