// Paths for puzzles whose distances are known without a search.

#pragma once

#include <optional>

#include "puzzled/internal/budget/verdict.h"
#include "puzzled/internal/rules/moves.h"

namespace puzzled::internal {

// Fills the path after states[from] by always taking the first move that gets one step nearer.
// False if the budget stops. A false `distance` leaves an illegal path, which is caught when it is
// named.
template <typename P>
bool Descend(const P& puzzle, auto distance, size_t from, Budget& budget, Path<StateOf<P>>& path) {
  for (size_t step = from + 1; step < path.states.size(); ++step) {
    if (!budget.Tick()) return false;
    const auto remaining = static_cast<Steps>(path.states.size() - 1 - step);
    bool found = false;
    path.states[step] = path.states[step - 1];
    ForEachSuccessor(puzzle, path.states[step - 1], [&](const StateOf<P>& next) {
      if (found || distance(next) != remaining) return;
      path.states[step] = next;
      found = true;
    });
  }
  return true;
}

// Solves by `distance`, which returns a std::optional<Steps> as a shortcut does.
template <typename P>
Verdict FollowDistances(const P& puzzle, auto distance, Budget& budget, Path<StateOf<P>>& path) {
  const std::optional<Steps> steps = distance(puzzle.Start());
  if (!steps) return {Verdict::kInapplicable};
  if (*steps != kNoPath && path.MakeRoom(*steps, budget)) {
    budget.Prove(*steps);
    path.states[0] = puzzle.Start();
    if (!Descend(puzzle, distance, 0, budget, path)) return {Verdict::kGaveUp};
  }
  return Verdict::FromDistance(*steps);
}

template <HasShortcut P>
Verdict SolveByShortcut(const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  return FollowDistances(
      puzzle, [&](const StateOf<P>& state) { return puzzle.Shortcut(state); }, budget, path);
}

}  // namespace puzzled::internal
