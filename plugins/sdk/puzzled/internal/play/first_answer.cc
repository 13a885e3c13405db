#include "puzzled/internal/play/first_answer.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/play/game.h"

namespace puzzled::internal {
namespace {

// The names of the moves that take a game back to its start. Nullopt if there are none such.
std::optional<std::vector<std::string>> WayBack(NumberedGraph& graph, const Game& game,
                                                Budget& budget) {
  if (game.illegal) return std::nullopt;
  std::vector<std::string> names;
  for (size_t step = game.moves.size(); step > 0; --step) {
    std::vector<NumberedGraph::Move> moves = graph.Moves(game.states[step]);
    const auto back = std::ranges::find(moves, game.states[step - 1], &NumberedGraph::Move::to);
    if (back == moves.end() || !budget.Tick()) return std::nullopt;
    names.push_back(std::move(back->name));
  }
  return names;
}

// Empty unless the scramble is a plain list of the instance's own moves.
std::vector<std::string> UndoScramble(const Solver& solver, Instance& scrambled, Budget& budget) {
  Arguments arguments = scrambled.fields().Values();
  const std::string scramble = std::exchange(arguments[solver.start_parameter], "");
  const absl::StatusOr<std::unique_ptr<Instance>> solved = MakeInstance(solver, arguments);
  if (!solved.ok()) return {};
  const std::unique_ptr<NumberedGraph> graph = (*solved)->NumberStates(budget);
  if (budget.stopped()) return {};
  const std::vector<absl::string_view> names = SplitList(scramble);
  const std::vector<std::string> words(names.begin(), names.end());
  const Game game = Play(*graph, words, budget, {.runs = true});
  return WayBack(*graph, game, budget).value_or(std::vector<std::string>());
}

// Follows a game from that step on, but wherever one move gets further along, it takes that. So a
// move and its undoing drop out, and a hint does not take back the last hint.
std::optional<Solution> CutCorners(NumberedGraph& graph, const Game& game, size_t first_step,
                                   Budget& budget) {
  if (game.illegal || budget.stopped() || !graph.IsGoal(game.states.back())) return std::nullopt;
  Reservation memory(budget);
  if (!memory.Grow(4 * game.states.size() * sizeof(size_t))) return std::nullopt;
  absl::flat_hash_map<StateId, size_t> last_visits;
  for (size_t step = 0; step < game.states.size(); ++step) last_visits[game.states[step]] = step;

  Solution solution;
  std::vector<Arc> arcs;
  size_t step = last_visits[game.states[first_step]];
  while (!graph.IsGoal(game.states[step])) {
    arcs.clear();
    graph.ListArcs(game.states[step], arcs);
    std::optional<MoveIndex> best;
    size_t farthest = step;
    for (MoveIndex move = 0; move < arcs.size(); ++move) {
      const auto visit = last_visits.find(arcs[move].to);
      if (visit == last_visits.end() || visit->second <= farthest) continue;
      if (arcs[move].cost > game.spent[visit->second] - game.spent[step]) continue;
      best = move;
      farthest = visit->second;
    }
    if (!best || !budget.Tick()) return std::nullopt;
    solution.path.push_back(*best);
    solution.length = solution.length + Length::OfMove(arcs[*best].cost);
    step = farthest;
  }
  return solution;
}

}  // namespace

std::optional<Solution> FirstAnswer(const Solver& solver, Instance& instance,
                                    std::span<const std::string> played, Budget& budget) {
  // One that is too long to keep must not end the search.
  Budget share = budget.Share(2);
  std::vector<std::string> from_start = instance.KnownSolution();
  if (from_start.empty() && solver.start_is_scramble) {
    from_start = UndoScramble(solver, instance, share);
  }
  if (from_start.empty()) return std::nullopt;
  const std::unique_ptr<NumberedGraph> graph = instance.NumberStates(share);
  if (share.stopped()) return std::nullopt;
  const Game game = Play(*graph, played, share);
  std::optional<std::vector<std::string>> names = WayBack(*graph, game, share);
  if (!names) return std::nullopt;
  std::vector<std::string> all(played.begin(), played.end());
  all.insert(all.end(), names->begin(), names->end());
  all.insert(all.end(), from_start.begin(), from_start.end());
  return CutCorners(*graph, Play(*graph, all, share), played.size(), share);
}

}  // namespace puzzled::internal
