// Counts the states at each distance from the start.

#pragma once

#include <optional>

#include "puzzled/internal/solver/algorithms.h"

namespace puzzled::internal {

// An algorithm's Explore returns nullopt, and reports no layer, if it cannot take the instance.
template <typename A, typename P>
concept CanExplore = requires(const PuzzleGraph<P>& graph, const Exploration& exploration,
                              Budget& budget) { A::Explore(graph, exploration, budget); };

// Explores with `forced`, or if that is null, with the first algorithm that can. Nullopt if
// `forced` cannot.
template <typename P>
std::optional<Census> Explore(const PuzzleGraph<P>& graph, const Algorithm* forced,
                              const std::function<void(uint64_t)>& on_layer, Budget& budget) {
  const Exploration exploration = {forced != nullptr, graph.facts().counts_classes, on_layer};
  std::optional<Census> census;
  ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
    if constexpr (CanExplore<A, P>) {
      if (census || (forced != nullptr && forced != &A::kAlgorithm)) return;
      census = A::Explore(graph, exploration, budget);
      if (census) census->algorithm = &A::kAlgorithm;
    }
  });
  if (census) census->up_to_symmetry = exploration.merges;
  return census;
}

}  // namespace puzzled::internal
