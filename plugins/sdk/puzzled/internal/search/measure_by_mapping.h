// The distance after each first move, from one search that keeps its arcs.

#pragma once

#include "absl/functional/function_ref.h"
#include "puzzled/internal/search/search_result.h"
#include "puzzled/internal/waves/subgraph.h"

namespace puzzled::internal {

// How far to go on once the goal has been found.
enum class Mapping { kWhileCheap, kUntilAllAreSettled };

// As an algorithm's Measure. The arcs from the root are the player's moves.
SearchResult MeasureInSubgraph(const Subgraph::ListArcs& list_arcs,
                               absl::FunctionRef<bool(StateId)> is_goal, bool weighted,
                               MoveDistances& after, Budget& budget, Mapping mapping);

template <typename P>
SearchResult MeasureByMapping(const PuzzleGraph<P>& graph, MoveDistances& after, Budget& budget,
                              Mapping mapping = Mapping::kWhileCheap) {
  using State = StateOf<P>;
  StateMap<State, StateId> states(budget);
  if (!states.Intern(graph.start())) return {SearchResult::kGaveUp};
  const auto list_arcs = [&](StateId from, std::vector<Arc>& arcs) {
    const auto add = [&](Edge<State> edge) {
      arcs.push_back({states.Intern(edge.to).value_or(Subgraph::kRoot), edge.cost});
    };
    if (HasMoreMoves<P> && from == Subgraph::kRoot) {
      graph.ForEachPlayerEdge(states.state(from), add);
    } else {
      graph.ForEachEdge(states.state(from), add);
    }
  };
  const auto is_goal = [&](StateId state) { return graph.IsGoal(states.state(state)); };
  return MeasureInSubgraph(list_arcs, is_goal, graph.weighted(), after, budget, mapping);
}

}  // namespace puzzled::internal
