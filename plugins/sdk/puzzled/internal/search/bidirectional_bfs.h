#pragma once

#include <optional>
#include <utility>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/descent.h"
#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

// Breadth-first search from both ends, always on the side with the smaller layer. It keeps to move
// order, because the forward layer is in that order and the rest of the path is a descent.
struct BidirectionalBfs {
  static constexpr Algorithm kAlgorithm = {
      .name = "bidirectional-bfs", .keeps_move_order = true, .traces_cheaply = true};

  template <SearchableBackwards P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    // The forward side goes alone for this many states. A state that a great many moves lead to, as
    // a reset does, is then met from the start and never expanded backwards.
    constexpr StateId kHeadStart = 64;

    ForwardWave forward(graph, budget);
    BackwardWave backward(graph, budget);
    const auto distance = [&](const StateOf<P>& state) { return backward.Distance(state); };
    const auto meets = [&](const StateOf<P>& state) { return distance(state).has_value(); };
    const auto foresee = [&](const StateOf<P>& state) { backward.Prefetch(state); };

    std::optional<StateId> meeting = forward.FindInLayer(meets);
    while (!meeting && forward.layer_size() > 0 && backward.layer_size() > 0 && !budget.stopped()) {
      budget.Prove(forward.depth() + backward.depth() + 1);
      if (forward.size() < kHeadStart || forward.layer_size() <= backward.layer_size()) {
        meeting = forward.Advance(meets, foresee);
      } else {
        backward.Advance();
        meeting = forward.FindInLayer(meets, foresee);
      }
    }
    if (!meeting || budget.stopped()) return SearchResult::Exhausted(budget);

    const Steps steps = forward.depth() + backward.depth();
    if (!IsPathWanted<StateOf<P>>(steps, max_path_steps, budget)) {
      return {SearchResult::kSolved, steps};
    }
    Path path = forward.PathTo(*meeting);
    if (!Descend(graph, forward.state(*meeting), backward.depth(), distance, budget, path)) {
      return {SearchResult::kGaveUp};
    }
    return {SearchResult::kSolved, steps, std::move(path)};
  }
};

}  // namespace puzzled::internal
