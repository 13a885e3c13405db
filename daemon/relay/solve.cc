#include <algorithm>

#include "common/message_arena.h"
#include "common/status_macros.h"
#include "daemon/relay/relay.h"
#include "daemon/relay/steps.h"

namespace puzzled::daemon {
namespace {

class SolveRelay {
 public:
  SolveRelay(WorkerCall& call, const v1::CallContext& context,
             const Write<v1::SolveResponse>& write)
      : call_(call), context_(context), write_(write) {}

  // Relays all but the message with the result, which it returns once the plugin is done.
  absl::StatusOr<v1::SolveResponse*> Run() {
    ASSIGN_OR_RETURN(const v1::Limit limit, ReadResponses(call_, [this](absl::string_view bytes) {
                       return OnResponse(bytes);
                     }));
    if (limit != v1::LIMIT_UNSPECIFIED) return LimitReached(limit);
    if (const char* fault = FindFault()) return call_.Reject(fault);
    return &response_;
  }

 private:
  absl::Status OnResponse(absl::string_view bytes) {
    if (response_.has_result()) return call_.Reject("sent more after its result");
    RETURN_IF_ERROR(ParseResponse(call_, bytes, response_));
    if (response_.has_progress()) progress_ = response_.progress();
    // The search is over, and sending its path is not charged to it.
    if (response_.path_size() > 0 && path_size_ == 0) call_.RestartClock();
    path_size_ += response_.path_size();
    if (path_size_ > 0 && path_size_ - 1 > context_.max_path_steps()) {
      return call_.Reject("sent a longer path than was allowed");
    }
    if (response_.has_result()) return absl::OkStatus();
    return Forward(call_, write_, response_);
  }

  const char* FindFault() const {
    if (!response_.has_result()) return "ended without a result";
    const v1::SolveResult& result = response_.result();
    const bool solved = result.outcome() == v1::OUTCOME_SOLVED;
    const bool limit = result.outcome() == v1::OUTCOME_LIMIT;
    if (!solved && !limit && result.outcome() != v1::OUTCOME_UNSOLVABLE) return "gave no outcome";
    if (solved != result.has_steps()) return "gave a step count that does not fit its outcome";
    if (limit != (result.limit() != v1::LIMIT_UNSPECIFIED)) {
      return "named a limit that does not fit its outcome";
    }
    const bool has_path = solved && !result.path_omitted();
    if (has_path ? path_size_ == 0 || path_size_ - 1 != result.steps() : path_size_ != 0) {
      return "gave a path that does not fit its step count";
    }
    return nullptr;
  }

  v1::SolveResponse* LimitReached(v1::Limit limit) {
    response_.Clear();
    v1::SolveResult& result = *response_.mutable_result();
    result.set_outcome(v1::OUTCOME_LIMIT);
    result.set_limit(limit);
    result.set_lower_bound(progress_.lower_bound());
    *result.mutable_statistics() = progress_.statistics();
    return &response_;
  }

  WorkerCall& call_;
  const v1::CallContext& context_;
  const Write<v1::SolveResponse>& write_;
  MessageArena arena_;
  v1::SolveResponse& response_ = arena_.Make<v1::SolveResponse>();
  v1::Progress progress_;
  uint64_t path_size_ = 0;
};

}  // namespace

absl::Status RelaySolve(const Route& route, const v1::SolveRequest& request,
                        const Write<v1::SolveResponse>& write) {
  RETURN_IF_ERROR(CheckStrategy(route.build.description, request.strategy()));
  RETURN_IF_ERROR(
      CheckFeature(route.build.description, request.max_pictures() > 0 ? "pictures" : ""));
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  if (request.has_max_path_steps()) {
    context.set_max_path_steps(std::min(context.max_path_steps(), request.max_path_steps()));
  }
  ASSIGN_OR_RETURN(const auto call, StartCall(route, "Solve", context, request));
  SolveRelay relay(*call, context, write);
  ASSIGN_OR_RETURN(v1::SolveResponse * last, relay.Run());
  last->mutable_result()->set_build(route.build.image->build);
  *last->mutable_result()->mutable_limits() = context.limits();
  const v1::SolveResult& result = last->result();
  route.record->outcome = result.has_steps()                      ? "solved"
                          : result.outcome() == v1::OUTCOME_LIMIT ? "limit"
                                                                  : "unsolvable";
  route.record->states = result.statistics().states_expanded();
  write(*last, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::daemon
