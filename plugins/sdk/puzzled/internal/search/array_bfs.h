#pragma once

#include <cstdint>

#include "puzzled/internal/budget/verdict.h"
#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/rules/moves.h"

namespace puzzled::internal {

// The most states for which ArrayBfs can number its queue.
inline constexpr uint64_t kMostArrayStates = (uint64_t{1} << 32) - 1;

// Breadth-first search with a queue of ranks, for small spaces. Finds the first shortest path in
// move order.
template <HasRanks P>
Verdict ArrayBfs(const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  struct Visit {
    uint32_t rank;
    uint32_t parent;  // Its place in the queue.
  };
  const uint64_t count = puzzle.StateCount();
  if (count > kMostArrayStates) return {Verdict::kInapplicable};
  ZeroedArray<bool> seen(count, budget);
  ZeroedArray<Visit> queue(count + 1, budget);
  if (budget.stopped()) return {Verdict::kGaveUp};

  queue[0].rank = puzzle.Rank(puzzle.Start());
  seen[queue[0].rank] = true;
  uint32_t size = 1;
  uint32_t layer_end = 1;
  Steps depth = 0;
  for (uint32_t at = 0; at < size; ++at) {
    if (at == layer_end) {
      layer_end = size;
      budget.Prove(++depth);
    }
    const StateOf<P> state = puzzle.Unrank(queue[at].rank);
    if (IsGoal(puzzle, state)) {
      if (path.MakeRoom(depth, budget)) {
        for (Steps step = depth, on = at; step >= 0; --step, on = queue[on].parent) {
          path.states[step] = puzzle.Unrank(queue[on].rank);
        }
      }
      return {Verdict::kSolved, depth};
    }
    if (!budget.Expand()) break;
    ForEachSuccessor(puzzle, state, [&](const StateOf<P>& next) {
      // Whether a state is new is a coin toss, so there is no branch: write it, and keep it if so.
      const auto rank = static_cast<uint32_t>(puzzle.Rank(next));
      queue[size] = {rank, at};
      size += seen[rank] ? 0 : 1;
      seen[rank] = true;
    });
  }
  return Verdict::Exhausted(budget);
}

}  // namespace puzzled::internal
