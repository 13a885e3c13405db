#pragma once

#include <optional>

#include "puzzled/internal/rules/moves.h"
#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

// Breadth-first search, which needs nothing but the moves. Finds the first shortest path in move
// order.
template <typename P>
Verdict HashedBfs(const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  const auto is_goal = [&](const StateOf<P>& state) { return IsGoal(puzzle, state); };
  ForwardWave wave(puzzle, budget);
  std::optional<StateId> goal = wave.FindInLayer(is_goal);
  while (!goal && wave.layer_size() > 0 && !budget.stopped()) {
    budget.Prove(wave.depth() + 1);
    goal = wave.Advance(is_goal);
  }
  if (!goal) return Verdict::Exhausted(budget);
  if (path.MakeRoom(wave.depth(), budget)) wave.Trace(*goal, path);
  return {Verdict::kSolved, wave.depth()};
}

}  // namespace puzzled::internal
