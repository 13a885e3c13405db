// The distance after each first move, from one search that keeps its arcs.

#pragma once

#include "puzzled/internal/search/search_result.h"
#include "puzzled/internal/waves/state_space.h"

namespace puzzled::internal {

// How far to go on once the goal has been found.
enum class Mapping { kWhileCheap, kUntilAllAreSettled };

// As an algorithm's MeasureMoves. The arcs from the root are the player's moves.
SearchResult MeasureInSpace(StateSpace& space, bool weighted, MoveDistances& after, Budget& budget,
                            Mapping mapping);

template <typename P>
SearchResult MeasureByMapping(const PuzzleGraph<P>& graph, MoveDistances& after, Budget& budget,
                              Mapping mapping = Mapping::kWhileCheap) {
  const std::unique_ptr<StateSpace> space =
      MakeStateSpace(graph, {.merges = graph.symmetric(), .starts_for_player = true}, budget);
  if (budget.stopped()) return {SearchResult::kGaveUp};
  return MeasureInSpace(*space, graph.weighted(), after, budget, mapping);
}

}  // namespace puzzled::internal
