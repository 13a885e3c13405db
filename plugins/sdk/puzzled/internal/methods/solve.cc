#include <algorithm>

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

  // Draws the first and the last states of the path, `max_pictures` in all.
  void AddPath(const Instance& instance, const Path& path, Steps max_pictures) {
    const Steps last_drawn = max_pictures / 2;
    const Steps first_drawn = max_pictures - last_drawn;
    Steps step = 0;
    TextBuffer name;
    instance.Play(path, name, [&](absl::string_view move, const PathState& state) {
      v1::Step& added = AddStep(move, state.Text());
      if (step < first_drawn || std::ssize(path) - step < last_drawn) {
        SetPicture(state.Draw(), *added.mutable_picture());
        Count(added.picture().ByteSizeLong());
      }
      ++step;
      return !cancelled_;
    });
  }

  void AddStartPicture(const Instance& instance) {
    TextBuffer name;
    instance.Play({}, name, [&](absl::string_view /*move*/, const PathState& start) {
      SetPicture(start.Draw(), *response().mutable_result()->mutable_start_picture());
      return false;
    });
  }

  absl::Status Finish(const SearchResult& found, const Budget& budget) {
    if (cancelled_ || budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
    v1::SolveResult& result = *response().mutable_result();
    switch (found.outcome) {
      case SearchResult::kSolved:
        result.set_outcome(v1::OUTCOME_SOLVED);
        result.set_steps(found.steps);
        result.set_path_omitted(!found.path);
        break;
      case SearchResult::kUnsolvable:
        result.set_outcome(v1::OUTCOME_UNSOLVABLE);
        break;
      case SearchResult::kGaveUp:
        result.set_outcome(v1::OUTCOME_LIMIT);
        result.set_limit(LimitOf(budget.stop()));
        result.set_lower_bound(budget.lower_bound());
        break;
      case SearchResult::kInapplicable:
        return Invalid("strategy: ", found.algorithm->name, " cannot take this instance");
    }
    result.set_strategy(found.algorithm->name);
    SetStatistics(budget, *result.mutable_statistics());
    Send();
    return absl::OkStatus();
  }

 private:
  v1::Step& AddStep(absl::string_view move, std::string state) {
    constexpr size_t kFraming = 8;
    if (full()) {
      Send();
      cancelled_ = Cancelled();
    }
    Count(move.size() + state.size() + kFraming);
    v1::Step& step = *response().add_path();
    step.set_move(std::string(move));
    step.set_state(std::move(state));
    return step;
  }

  bool cancelled_ = false;
};

}  // namespace

absl::Status SolveMethod(const Solver& solver, Host& host) {
  MessageArena arena;
  auto& request = arena.Make<v1::SolveRequest>();
  if (!host.Read(request)) return absl::CancelledError();

  SolveStream stream(host);
  Budget budget(host.limits(), &stream);
  ASSIGN_OR_RETURN(const std::unique_ptr<Instance> instance, InstanceIn(solver, request, budget));
  const SearchOptions options = {.forced = FindAlgorithm(solver.algorithms, request.strategy()),
                                 .max_path_steps = ClampBound(host.context().max_path_steps())};
  const SearchResult found = instance->Solve(options, budget);

  host.BeginWork();  // Sending the path is not charged to the search.
  constexpr uint32_t kMostPictures = 256;
  const Steps max_pictures = std::min(request.max_pictures(), kMostPictures);
  if (found.path) {
    stream.AddPath(*instance, *found.path, max_pictures);
  } else if (max_pictures > 0) {
    stream.AddStartPicture(*instance);
  }
  return stream.Finish(found, budget);
}

}  // namespace puzzled::internal
