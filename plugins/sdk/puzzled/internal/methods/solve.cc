#include <algorithm>
#include <limits>

#include "common/message_arena.h"
#include "common/status_macros.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

// Sends progress and the path as they come, and holds back the last piece to go with the result.
class SolveStream : public ResponseStream<v1::SolveResponse> {
 public:
  using ResponseStream::ResponseStream;

  void Pulse(const Budget& budget) override {
    *response().mutable_progress() = ProgressOf(budget);
    Send();
  }

  bool AddToPath(absl::string_view move, std::string state) {
    constexpr size_t kFraming = 8;
    if (full()) {
      Send();
      cancelled_ = Cancelled();
    }
    Count(move.size() + state.size() + kFraming);
    v1::Step& step = *response().add_path();
    step.set_move(std::string(move));
    step.set_state(std::move(state));
    return !cancelled_;
  }

  void AddPicture(Picture picture) {
    v1::Picture& message = response().path().empty()
                               ? *response().mutable_result()->mutable_start_picture()
                               : *response().mutable_path()->rbegin()->mutable_picture();
    SetPicture(std::move(picture), message);
    Count(message.ByteSizeLong());
  }

  absl::Status Finish(const Solution& solution, const Budget& budget) {
    if (cancelled_ || budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
    v1::SolveResult& result = *response().mutable_result();
    switch (solution.verdict.outcome) {
      case Verdict::kSolved:
        result.set_outcome(v1::OUTCOME_SOLVED);
        result.set_steps(solution.verdict.steps);
        result.set_path_omitted(!solution.path_given);
        break;
      case Verdict::kUnsolvable:
        result.set_outcome(v1::OUTCOME_UNSOLVABLE);
        break;
      case Verdict::kGaveUp:
        result.set_outcome(v1::OUTCOME_LIMIT);
        result.set_limit(LimitOf(budget.stop()));
        result.set_lower_bound(budget.lower_bound());
        break;
      case Verdict::kInapplicable:
        return Invalid("strategy: ", Name(solution.strategy), " cannot take this instance");
    }
    result.set_strategy(Name(solution.strategy));
    SetStatistics(budget, *result.mutable_statistics());
    Send();
    return absl::OkStatus();
  }

 private:
  bool cancelled_ = false;
};

}  // namespace

absl::Status SolveMethod(const Solver& solver, Host& host) {
  MessageArena arena;
  auto& request = arena.Make<v1::SolveRequest>();
  if (!host.Read(request)) return absl::CancelledError();

  SolveStream stream(host);
  SolveOptions options;
  options.strategy = FindStrategy(solver, request.strategy());
  options.max_path_steps = static_cast<Steps>(
      std::min<uint64_t>(host.context().max_path_steps(), std::numeric_limits<Steps>::max()));
  options.add_to_path = [&](absl::string_view move, std::string state) {
    return stream.AddToPath(move, std::move(state));
  };

  constexpr uint32_t kMostPictures = 256;
  options.max_pictures = std::min(request.max_pictures(), kMostPictures);
  options.add_picture = [&](Picture picture) { stream.AddPicture(std::move(picture)); };

  Budget budget(host.limits(), &stream);
  ASSIGN_OR_RETURN(const Solution solution, solver.Solve(ArgumentsIn(request), options, budget));
  return stream.Finish(solution, budget);
}

}  // namespace puzzled::internal
