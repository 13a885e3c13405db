#pragma once

#include <optional>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/descent.h"

namespace puzzled::internal {

// Takes the distance from the puzzle, where it knows it.
struct Shortcut {
  static constexpr Algorithm kAlgorithm = {.name = "shortcut",
                                           .role = Algorithm::kLookUp,
                                           .applies = ToAnyInstance,
                                           .reads_tables = true,
                                           .keeps_move_order = true};

  template <HasShortcut P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const auto distance = [&](const StateOf<P>& state) { return graph.KnownDistance(state); };
    const std::optional<Steps> steps = distance(graph.start());
    if (!steps) return {SearchResult::kInapplicable};
    return FollowDistances(graph, *steps, distance, max_path_steps, budget);
  }
};

}  // namespace puzzled::internal
