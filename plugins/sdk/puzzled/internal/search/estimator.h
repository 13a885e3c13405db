#pragma once

#include <algorithm>
#include <array>

#include "puzzled/internal/permutes/derived_bound.h"
#include "puzzled/internal/permutes/tagged.h"

namespace puzzled::internal {

// The best lower bound on cost that a puzzle offers, from all its abilities and the tables that it
// has now. It refers to the graph, which must outlive it.
template <typename P>
class Estimator {
 public:
  // Whether any instance of the puzzle can have one that is worth steering by.
  static constexpr bool kMayGuide = HasLowerBound<P> || HasWalker<P> || HasPermutes<P>;

  Estimator(const PuzzleGraph<P>& graph, [[maybe_unused]] Budget& budget) : graph_(graph) {
    if constexpr (HasPermutes<P>) {
      if (graph.weighted()) return;
      const typename P::PuzzledLabelRules rules(graph);
      const DerivedBound bound = MakeDerivedBound(rules, graph.puzzle().puzzled_derived, budget);
      if (bound == nullptr) return;
      derived_ = [rules, bound](const StateOf<P>& state) {
        std::array<uint8_t, kMostPlaces> labels;
        return rules.Write(state, labels.data()) ? bound({labels.data(), state.size()}) : 0;
      };
    }
  }

  bool guides() const {
    return HasLowerBound<P> || (HasWalker<P> && !graph_.weighted()) || derived_ != nullptr;
  }

  // From 0 to kDeadEnd.
  Steps operator()(const StateOf<P>& state) const {
    const std::optional<Steps> known = graph_.KnownDistance(state);
    if (known == kNoPath) return kDeadEnd;
    if (known && !graph_.weighted()) return *known;
    Steps bound = derived_ != nullptr ? derived_(state) : 0;
    if constexpr (HasLowerBound<P>) bound = std::max(bound, graph_.LowerBound(state));
    if constexpr (HasWalker<P>) {
      if (!graph_.weighted()) bound = std::max<Steps>(bound, graph_.WalkFrom(state).bound());
    }
    return bound;
  }

 private:
  const PuzzleGraph<P>& graph_;
  std::function<Steps(const StateOf<P>&)> derived_;
};

}  // namespace puzzled::internal
