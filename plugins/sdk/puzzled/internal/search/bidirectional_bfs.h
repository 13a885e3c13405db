#pragma once

#include <optional>

#include "puzzled/internal/search/descent.h"
#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

// Breadth-first search from both ends, always on the side with the smaller layer. Finds the first
// shortest path in move order: the forward layer is in that order, and the rest is a descent.
template <SearchableBackwards P>
Verdict BidirectionalBfs(const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  // The forward side goes alone for this many states. A state that a great many moves lead to, as a
  // reset does, is then met from the start and never expanded backwards.
  constexpr StateId kHeadStart = 64;

  ForwardWave forward(puzzle, budget);
  BackwardWave backward(puzzle, budget);
  const auto distance = [&](const StateOf<P>& state) { return backward.Distance(state); };
  const auto meets = [&](const StateOf<P>& state) { return distance(state).has_value(); };

  std::optional<StateId> meeting = forward.FindInLayer(meets);
  while (!meeting && forward.layer_size() > 0 && backward.layer_size() > 0 && !budget.stopped()) {
    budget.Prove(forward.depth() + backward.depth() + 1);
    if (forward.size() < kHeadStart || forward.layer_size() <= backward.layer_size()) {
      meeting = forward.Advance(meets);
    } else {
      backward.Advance();
      meeting = forward.FindInLayer(meets);
    }
  }
  if (!meeting || budget.stopped()) return Verdict::Exhausted(budget);

  const Steps steps = forward.depth() + backward.depth();
  if (path.MakeRoom(steps, budget)) {
    forward.Trace(*meeting, path);
    if (!Descend(puzzle, distance, forward.depth(), budget, path)) return {Verdict::kGaveUp};
  }
  return {Verdict::kSolved, steps};
}

}  // namespace puzzled::internal
