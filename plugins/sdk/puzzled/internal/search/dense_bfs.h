#pragma once

#include <cstdint>

#include "puzzled/internal/budget/verdict.h"
#include "puzzled/internal/rules/ranked_graph.h"
#include "puzzled/internal/waves/bit_wave.h"

namespace puzzled::internal {

// Breadth-first search on bit arrays, for spaces too large for a queue. To find the path again it
// keeps each state's depth: modulo 3, in two more bits, if moves can be undone; otherwise whole.
Verdict DenseBfs(const RankedGraph& graph, Budget& budget, Path<uint64_t>& ranks);

template <HasRanks P>
Verdict DenseBfs(const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  if (static_cast<uint64_t>(puzzle.StateCount()) > BitWave::kMostStates)
    return {Verdict::kInapplicable};
  Path<uint64_t> ranks = {path.max_steps};
  const Verdict verdict = DenseBfs(RankedGraphOf<P>(puzzle), budget, ranks);
  if (!ranks.states.empty() && path.MakeRoom(verdict.steps, budget)) {
    for (Steps step = 0; step <= verdict.steps; ++step)
      path.states[step] = puzzle.Unrank(ranks.states[step]);
  }
  return verdict;
}

}  // namespace puzzled::internal
