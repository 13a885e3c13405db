#include <algorithm>
#include <optional>
#include <utility>

#include "common/status_macros.h"
#include "daemon/relay/features.h"
#include "daemon/relay/grant.h"
#include "daemon/relay/protocol.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {
namespace {

class SolveProtocol final : public ProtocolFor<v1::SolveResponse> {
 public:
  SolveProtocol(const Route& route, const Write<v1::SolveResponse>& write, uint64_t max_path_steps)
      : ProtocolFor(route, write), max_path_steps_(max_path_steps) {}

  // The search, and then the sending of its path.
  uint64_t units_of_work() const override { return 2; }

  const char* Inspect() override {
    if (response().has_progress()) progress_ = response().progress();
    if (response().has_best()) best_ = response().best();
    path_size_ += response().path_size();
    if (path_size_ > 0 && path_size_ - 1 > max_path_steps_) {
      return "sent a longer path than was allowed";
    }
    return has_result() ? FaultIn(response().result()) : nullptr;
  }

  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& /*granted*/) override {
    v1::SolveResult& result = *response().mutable_result();
    result.set_outcome(v1::OUTCOME_LIMIT);
    result.set_limit(limit);
    result.set_lower_bound(progress_.lower_bound());
    result.set_weighted(progress_.weighted());
    if (best_) *result.mutable_best() = *best_;
    *result.mutable_statistics() = progress_.statistics();
    return absl::OkStatus();
  }

  void Stamp(const v1::Limits& granted) override {
    if (!has_result()) return;
    v1::SolveResult& result = *response().mutable_result();
    result.set_build(build());
    *result.mutable_limits() = granted;
    record().outcome = result.has_steps() ? "solved" : "unsolvable";
    if (result.outcome() == v1::OUTCOME_LIMIT) record().outcome = "limit";
    record().states = result.statistics().states_expanded();
  }

 private:
  const char* FaultIn(const v1::SolveResult& result) const {
    const bool solved = result.outcome() == v1::OUTCOME_SOLVED;
    const bool limit = result.outcome() == v1::OUTCOME_LIMIT;
    if (!solved && !limit && result.outcome() != v1::OUTCOME_UNSOLVABLE) return "gave no outcome";
    if (solved != result.has_steps()) return "gave a step count that does not fit its outcome";
    if (limit != (result.limit() != v1::LIMIT_UNSPECIFIED)) {
      return "named a limit that does not fit its outcome";
    }
    const bool has_path = solved && !result.path_omitted();
    const bool is_whole = path_size_ > 0 && path_size_ - 1 == result.steps();
    const bool fits = has_path ? is_whole : path_size_ == 0;
    if (!fits) {
      return "gave a path that does not fit its step count";
    }
    return nullptr;
  }

  const uint64_t max_path_steps_;
  v1::Progress progress_;
  std::optional<v1::Solution> best_;
  uint64_t path_size_ = 0;
};

}  // namespace

absl::Status RelaySolve(const Route& route, const v1::SolveRequest& request,
                        const Write<v1::SolveResponse>& write) {
  RETURN_IF_ERROR(CheckStrategy(route.solver, request.strategy()));
  const bool counts = request.count() || request.all();
  if (counts && request.best_effort()) {
    return absl::InvalidArgumentError("best_effort: it cannot go with count or all");
  }
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  if (request.has_max_path_steps()) {
    context.set_max_path_steps(std::min(context.max_path_steps(), request.max_path_steps()));
  }
  SolveProtocol protocol(route, write, context.max_path_steps());
  return Relay(route, "Solve", std::move(context), request, protocol);
}

}  // namespace puzzled::daemon
