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

// Null if there is none.
const NumberedGraph::Move* FindMove(const std::vector<NumberedGraph::Move>& moves,
                                    const std::string& name, Spelling spelling) {
  const auto exact =
      absl::c_find_if(moves, [&](const NumberedGraph::Move& move) { return move.name == name; });
  if (exact != moves.end()) return &*exact;
  const auto alike = [&](const NumberedGraph::Move& move) { return AreAlike(name, move.name); };
  if (spelling == Spelling::kExact || absl::c_count_if(moves, alike) != 1) return nullptr;
  return &*absl::c_find_if(moves, alike);
}

}  // namespace

Game Play(NumberedGraph& graph, std::span<const std::string> moves, Budget& budget,
          Spelling spelling) {
  Game game = {{NumberedGraph::kStart}};
  for (const std::string& name : moves) {
    const std::vector<NumberedGraph::Move> legal = graph.PlayerMoves(game.states.back());
    const NumberedGraph::Move* const move = FindMove(legal, name, spelling);
    game.legal = move != nullptr;
    if (!game.legal || !budget.Tick()) break;
    game.states.push_back(move->to);
    game.spent.push_back(AddSteps(game.spent.back(), move->cost));
  }
  return game;
}

std::vector<std::string> LegalMoves(NumberedGraph& graph, StateId state) {
  std::vector<std::string> names;
  for (NumberedGraph::Move& move : graph.PlayerMoves(state)) names.push_back(std::move(move.name));
  return names;
}

Review ReviewGame(NumberedGraph& graph, const Game& game, Budget& budget) {
  DistanceCache distances(graph, budget);
  distances.LookUp(game.states.back());
  Review review;
  review.par = distances.Measure(game.states.front());
  review.remaining = review.par.is_dead_end() ? review.par : distances.Measure(game.states.back());
  if (!review.par.known() || review.par.is_dead_end()) return review;

  // What is lost is never won back, so the first such move can be found by halving.
  const Steps par = review.par.length.cost;
  Steps on_course = 0;
  Steps wasted = std::ssize(game.states);
  for (Steps move = wasted - 1; on_course + 1 < wasted; move = (on_course + wasted) / 2) {
    const Steps spent = game.spent[move];
    const Distance left = spent > par ? Distance() : distances.Measure(game.states[move]);
    const bool lost = AddSteps(spent, left.length.cost) > par;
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
