#include <unordered_map>
#include <vector>

#include "puzzled/internal/generate/levels.h"
#include "puzzled/internal/laws/laws.h"

namespace puzzled::internal {
namespace {

constexpr Steps kMaxCheckedSteps = 10'000;

// The engine's own choice, which is null, and then each algorithm.
std::vector<const Algorithm*> EveryChoice(const Solver& solver) {
  std::vector<const Algorithm*> choices = {nullptr};
  choices.insert(choices.end(), solver.algorithms.begin(), solver.algorithms.end());
  return choices;
}

// Distances to a goal: by plain breadth-first search where that can tell, else by the engine.
class Distances {
 public:
  explicit Distances(const Trial& trial) : trial_(trial) {}

  // Nullopt if the search is too long.
  std::optional<Length> From(StateId state) {
    if (const std::optional<Length> plain = trial_.nearby.DistanceToGoal(state)) return plain;
    const auto [entry, added] = searched_.try_emplace(state);
    if (added) {
      Budget budget = trial_.make_budget();
      const SearchResult result = trial_.graph.searcher().Solve(state, {}, budget);
      if (result.proved()) entry->second = result.length();
    }
    return entry->second;
  }

 private:
  const Trial& trial_;
  std::unordered_map<StateId, std::optional<Length>> searched_;
};

Finding CheckSearchFrom(const Trial& trial, StateId state, const Algorithm* forced) {
  Budget budget = trial.make_budget();
  const SearchResult result =
      trial.graph.searcher().Solve(state, {forced, kMaxCheckedSteps}, budget);
  if (result.outcome == SearchResult::kInapplicable) return {};
  if (!result.proved()) return {Finding::kSkipped};

  // A path that is played shows that the search claims no less than the distance, and the way that
  // plain search has found shows that it claims no more.
  bool right = true;
  if (result.path) {
    Length played;
    trial.graph.searcher().Play(
        state, *result.path, [&](absl::string_view move, Steps cost, const PathState& /*state*/) {
          if (!move.empty()) played = played + Length::OfMove(cost);
          return true;
        });
    right = played == result.length();
  }
  right &= result.length() <= trial.nearby.WayToGoal(state, Neighbourhood::kCost);
  right &= trial.nearby.DistanceToGoal(state).value_or(result.length()) == result.length();
  if (right) return {Finding::kHolds};
  return Broken(result.algorithm->name, " from ", trial.Show(state), " finds ",
                trial.Show(result.length()),
                ", against plain breadth-first search; the puzzle may need SetStart");
}

Finding CheckMoreMovesAt(const Trial& trial, StateId state, Distances& distances) {
  const std::vector<NumberedGraph::Move> moves = trial.graph.PlayerMoves(state);
  const size_t searched_moves = trial.nearby.Moves(state).size();
  if (moves.size() == searched_moves) return {};
  const std::optional<Length> before = distances.From(state);
  if (!before) return {Finding::kSkipped};
  Finding all = {Finding::kHolds};
  for (const NumberedGraph::Move& move : std::span(moves).subspan(searched_moves)) {
    const std::optional<Length> after = distances.From(move.to);
    if (!after) all.Add({Finding::kSkipped});
    if (!after || *after + Length::OfMove(move.cost) >= *before) continue;
    return Broken("the search from ", trial.Show(state), " finds ", trial.Show(*before), ", but ",
                  move.name, " leads to ", trial.Show(move.to), ", which takes ",
                  trial.Show(*after));
  }
  return all;
}

Finding CheckStartAt(const Trial& trial, StateId state, Distances& distances) {
  const std::string text = trial.graph.Text(state);
  std::string value = text;
  if (trial.solver.start_is_scramble) {
    Budget budget = trial.make_budget();
    value = ScrambleTo(trial.graph, state, budget);
    if (budget.stopped()) return {Finding::kSkipped};
    if (distances.From(state) == kNoWay) return {};
  }
  const std::string argument = absl::StrCat(trial.solver.start_parameter, "=", Quoted(value));
  Arguments arguments = trial.arguments;
  arguments[trial.solver.start_parameter] = value;
  const absl::StatusOr<std::unique_ptr<Instance>> moved = MakeInstance(trial.solver, arguments);
  // A state may lie beyond the parameter's bounds, but the start itself does not.
  if (!moved.ok() && state != NumberedGraph::kStart) return {};
  if (!moved.ok()) return Broken(argument, " is refused: ", moved.status().message());

  Budget unlimited;
  const std::unique_ptr<NumberedGraph> graph = (*moved)->NumberStates(unlimited);
  if (graph->Text(NumberedGraph::kStart) != text) return Broken(argument, " does not start there");
  Budget budget = trial.make_budget();
  const SearchResult result = (*moved)->Solve({}, budget);
  const std::optional<Length> expected = distances.From(state);
  if (!result.proved() || !expected) return {Finding::kSkipped};
  if (result.length() == *expected) return {Finding::kHolds};
  return Broken(argument, " has ", trial.Show(result.length()), ", but that state has ",
                trial.Show(*expected));
}

}  // namespace

Finding CheckStrategies(const Trial& trial) {
  // Where plain search stopped short, the strategies must still agree with each other.
  std::optional<Length> expected = trial.nearby.DistanceToGoal(NumberedGraph::kStart);
  std::string found_by = "plain breadth-first search";
  Finding all;
  TextBuffer name;
  for (const Algorithm* algorithm : trial.solver.algorithms) {
    Budget budget = trial.make_budget();
    const SearchResult result = trial.instance.Solve({algorithm, kMaxCheckedSteps}, budget);
    if (result.outcome == SearchResult::kGaveUp) all.Add({Finding::kSkipped});
    if (!result.proved()) continue;
    if (result.path) trial.instance.Play(*result.path, name, AnyCallback());
    if (!expected) {
      expected = result.length();
      found_by = algorithm->name;
    }
    if (result.length() != *expected) {
      return Broken(algorithm->name, " finds ", trial.Show(result.length()), ", but ", found_by,
                    " finds ", trial.Show(*expected));
    }
    const Length way = trial.nearby.WayToGoal(NumberedGraph::kStart, Neighbourhood::kCost);
    if (way < result.length()) {
      return Broken(algorithm->name, " finds ", trial.Show(result.length()),
                    ", but plain search finds ", trial.Show(way));
    }
    all.Add({Finding::kHolds});
  }
  return all;
}

Finding CheckOtherStarts(const Trial& trial) {
  // In a closed neighbourhood every search is short.
  const bool closed = trial.nearby.closed();
  std::vector<const Algorithm*> choices = EveryChoice(trial.solver);
  if (!closed) choices.resize(1);
  Finding all;
  for (const StateId state : trial.nearby.Sample(closed ? 8 : 2)) {
    for (const Algorithm* forced : choices) {
      if (!all.Add(CheckSearchFrom(trial, state, forced))) return all;
    }
  }
  return all;
}

Finding CheckMoreMoves(const Trial& trial) {
  constexpr size_t kMaxSearchedStates = 64;
  std::vector<StateId> states = trial.nearby.states();
  if (!trial.nearby.closed()) {
    // Each state costs searches, so those that have further moves are thinned out evenly.
    std::erase_if(states, [&](StateId state) {
      return trial.graph.PlayerMoves(state).size() == trial.nearby.Moves(state).size();
    });
  }
  const size_t stride = trial.nearby.closed() ? 1 : states.size() / kMaxSearchedStates + 1;
  Distances distances(trial);
  Finding all;
  for (size_t at = 0; at < states.size(); at += stride) {
    if (!all.Add(CheckMoreMovesAt(trial, states[at], distances))) break;
  }
  return all;
}

Finding CheckStartParameter(const Trial& trial) {
  if (trial.solver.start_parameter[0] == '\0') return {};
  std::vector<StateId> states = trial.nearby.Sample(trial.nearby.closed() ? 20 : 4);
  states.insert(states.begin(), NumberedGraph::kStart);
  Distances distances(trial);
  Finding all;
  for (const StateId state : states) {
    if (!all.Add(CheckStartAt(trial, state, distances))) break;
  }
  return all;
}

}  // namespace puzzled::internal
