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
  const absl::StatusOr<Square> square = Square::Parse(a);
  const absl::StatusOr<Square> other = Square::Parse(b);
  return square.ok() && other.ok() && *square == *other;
}

std::optional<StateId> FindMove(const std::vector<NumberedGraph::Move>& moves,
                                const std::string& name, Spelling spelling) {
  const auto exact =
      absl::c_find_if(moves, [&](const NumberedGraph::Move& move) { return move.name == name; });
  if (exact != moves.end()) return exact->to;
  const auto alike = [&](const NumberedGraph::Move& move) { return AreAlike(name, move.name); };
  if (spelling == Spelling::kExact || absl::c_count_if(moves, alike) != 1) return std::nullopt;
  return absl::c_find_if(moves, alike)->to;
}

// Finds each state's distance to a goal once, with the searches sharing one budget.
class DistanceCache {
 public:
  DistanceCache(NumberedGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {
    graph_.LoadTables(LoadMode::kIfReady);
  }

  // Keeps the distance if it takes no search. Do this first, since a search may use all the time.
  void LookUp(StateId state) {
    if (known_.contains(state) || !HasTime()) return;
    Budget share = budget_.Share(1);
    const SearchResult result = graph_.LookUp(state, share);
    if (result.proved()) known_[state] = {result.steps};
  }

  // With an equal share of the time that is left for `searches`.
  Distance Measure(StateId state, size_t searches) {
    if (const auto found = known_.find(state); found != known_.end()) return found->second;
    if (graph_.IsGoal(state)) return {0};
    if (!HasTime()) return {1, budget_.stopped() ? budget_.stop() : Budget::Stop::kTime};

    Budget share = budget_.Share(searches);
    const SearchResult result = graph_.Solve(state, {}, share);
    if (share.stop() == Budget::Stop::kCancelled) budget_.Halt(share.stop());
    Distance distance = {result.steps};
    if (!result.proved()) distance = {std::max<Steps>(share.lower_bound(), 1), share.stop()};
    known_[state] = distance;
    return distance;
  }

 private:
  bool HasTime() const {
    const std::optional<Budget::Clock::duration> time = budget_.limits().time;
    return !budget_.stopped() && (!time || budget_.elapsed() < *time);
  }

  NumberedGraph& graph_;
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

Game Play(NumberedGraph& graph, std::span<const std::string> moves, Budget& budget,
          Spelling spelling) {
  Game game = {{NumberedGraph::kStart}};
  for (const std::string& name : moves) {
    const std::optional<StateId> next =
        FindMove(graph.PlayerMoves(game.states.back()), name, spelling);
    game.legal = next.has_value();
    if (!game.legal || !budget.Tick()) break;
    game.states.push_back(*next);
  }
  return game;
}

std::vector<std::string> LegalMoves(NumberedGraph& graph, StateId state) {
  std::vector<std::string> names;
  for (NumberedGraph::Move& move : graph.PlayerMoves(state)) names.push_back(std::move(move.name));
  return names;
}

Hint MakeHint(NumberedGraph& graph, StateId state, Budget& budget) {
  DistanceCache distances(graph, budget);
  std::vector<NumberedGraph::Move> moves = graph.PlayerMoves(state);
  distances.LookUp(state);
  for (const NumberedGraph::Move& move : moves) distances.LookUp(move.to);
  Hint hint = {distances.Measure(state, 1), {}};
  for (size_t index = 0; index < moves.size(); ++index) {
    const Distance after = IsDeadEnd(hint.remaining)
                               ? hint.remaining
                               : distances.Measure(moves[index].to, moves.size() - index);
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

Review ReviewGame(NumberedGraph& graph, const Game& game, Budget& budget) {
  DistanceCache distances(graph, budget);
  distances.LookUp(game.states.back());
  Review review;
  review.par = distances.Measure(game.states.front(), 1);
  review.remaining = IsDeadEnd(review.par) ? review.par : distances.Measure(game.states.back(), 1);
  if (!review.par.known() || IsDeadEnd(review.par)) return review;

  // A step that is lost is never won back, so the first can be found by halving.
  Steps on_course = 0;
  Steps wasted = std::ssize(game.states);
  for (Steps move = wasted - 1; on_course + 1 < wasted; move = (on_course + wasted) / 2) {
    const Distance left =
        move > review.par.steps ? Distance() : distances.Measure(game.states[move], 1);
    const bool lost = IsDeadEnd(left) || move + left.steps > review.par.steps;
    if (!lost && !left.known()) return review;
    if (lost) {
      wasted = move;
    } else {
      on_course = move;
    }
  }
  review.first_wasted = wasted == std::ssize(game.states) ? 0 : wasted;
  return review;
}

}  // namespace puzzled::internal
