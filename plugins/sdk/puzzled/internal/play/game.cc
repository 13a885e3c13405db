#include "puzzled/internal/play/game.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "puzzled/square.h"

namespace puzzled::internal {
namespace {

bool AreAlike(const std::string& a, const std::string& b) {
  if (absl::EqualsIgnoreCase(a, b)) return true;
  const absl::StatusOr<Square> square = Square::Parse(a), other = Square::Parse(b);
  return square.ok() && other.ok() && *square == *other;
}

std::optional<StateId> FindMove(const std::vector<Model::Move>& moves, const std::string& name,
                                Spelling spelling) {
  const auto exact =
      absl::c_find_if(moves, [&](const Model::Move& move) { return move.name == name; });
  if (exact != moves.end()) return exact->to;
  const auto alike = [&](const Model::Move& move) { return AreAlike(name, move.name); };
  if (spelling == Spelling::kExact || absl::c_count_if(moves, alike) != 1) return std::nullopt;
  return absl::c_find_if(moves, alike)->to;
}

// Measures each state once.
class Surveyor {
 public:
  Surveyor(Model& model, Budget& budget) : model_(model), budget_(budget) {}

  // With an equal share of the time that is left for `searches`.
  Distance Measure(StateId state, size_t searches) {
    if (const auto found = known_.find(state); found != known_.end()) return found->second;
    if (model_.IsGoal(state)) return {0};
    // The daemon allows a little past the time limit, which is enough for looking answers up.
    constexpr auto kOvertime = std::chrono::milliseconds(100);
    const auto time = budget_.limits().time;
    if (time && budget_.elapsed() > *time + kOvertime) return {1, Budget::Stop::kTime};
    if (budget_.stopped()) return {1, budget_.stop()};

    Budget share = budget_.Share(searches);
    Path<StateId> no_path = {Path<StateId>::kNotWanted};
    const Verdict verdict = model_.Solve(state, share, no_path);
    if (share.stop() == Budget::Stop::kCancelled) budget_.Halt(share.stop());
    Distance& distance = known_[state];
    if (verdict.outcome == Verdict::kSolved) distance = {verdict.steps};
    if (verdict.outcome == Verdict::kGaveUp)
      distance = {std::max<Steps>(share.lower_bound(), 1), share.stop()};
    return distance;
  }

 private:
  Model& model_;
  Budget& budget_;
  std::map<StateId, Distance> known_;
};

bool IsDeadEnd(const Distance& distance) { return distance.known() && distance.steps == kNoPath; }

// What the moves from a state tell of it, and it of them.
void Reconcile(Hint& hint) {
  if (!hint.remaining.known() &&
      absl::c_all_of(hint.moves, [](const LegalMove& legal) { return legal.remaining.known(); })) {
    const bool lost = hint.moves.empty() || IsDeadEnd(hint.moves[0].remaining);
    hint.remaining = {lost ? kNoPath : hint.moves[0].remaining.steps + 1};
  }
  for (auto& [move, remaining] : hint.moves) {
    if (!remaining.known()) remaining.steps = std::max(remaining.steps, hint.remaining.steps - 1);
  }
}

}  // namespace

Game Play(Model& model, std::span<const std::string> moves, Budget& budget, Spelling spelling) {
  Game game = {{model.Start()}};
  for (const std::string& name : moves) {
    const std::optional<StateId> next =
        FindMove(model.PlayerMoves(game.states.back()), name, spelling);
    game.legal = next.has_value();
    if (!game.legal || !budget.Tick()) break;
    game.states.push_back(*next);
  }
  return game;
}

std::vector<std::string> LegalMoves(Model& model, StateId state) {
  std::vector<std::string> names;
  for (Model::Move& move : model.PlayerMoves(state)) names.push_back(std::move(move.name));
  return names;
}

Hint MakeHint(Model& model, StateId state, Budget& budget) {
  Surveyor surveyor(model, budget);
  std::vector<Model::Move> moves = model.PlayerMoves(state);
  Hint hint = {surveyor.Measure(state, 1), {}};
  for (size_t index = 0; index < moves.size(); ++index) {
    const Distance after = IsDeadEnd(hint.remaining)
                               ? hint.remaining
                               : surveyor.Measure(moves[index].to, moves.size() - index);
    hint.moves.push_back({std::move(moves[index]), after});
  }
  const auto order = [](const Distance& distance) {
    return std::tuple(IsDeadEnd(distance), !distance.known(),
                      distance.known() ? distance.steps : 0);
  };
  absl::c_stable_sort(hint.moves, [&](const LegalMove& a, const LegalMove& b) {
    return order(a.remaining) < order(b.remaining);
  });
  Reconcile(hint);
  return hint;
}

Review ReviewGame(Model& model, const Game& game, Budget& budget) {
  Surveyor surveyor(model, budget);
  Review review;
  review.par = surveyor.Measure(game.states.front(), 1);
  review.remaining = IsDeadEnd(review.par) ? review.par : surveyor.Measure(game.states.back(), 1);
  if (!review.par.known() || IsDeadEnd(review.par)) return review;

  // A step that is lost is never won back, so the first can be found by halving.
  Steps on_course = 0, wasted = std::ssize(game.states);
  for (Steps move = wasted - 1; on_course + 1 < wasted; move = (on_course + wasted) / 2) {
    const Distance left =
        move > review.par.steps ? Distance() : surveyor.Measure(game.states[move], 1);
    const bool lost = IsDeadEnd(left) || move + left.steps > review.par.steps;
    if (!lost && !left.known()) return review;
    (lost ? wasted : on_course) = move;
  }
  review.first_wasted = wasted == std::ssize(game.states) ? 0 : wasted;
  return review;
}

}  // namespace puzzled::internal
