#pragma once

#include <algorithm>
#include <optional>

#include "puzzled/internal/search/derivation.h"

namespace puzzled::internal {

// Whether some instance may have a bound on its number of moves, apart from LowerBound.
template <typename P>
concept MayBoundSteps = HasWalker<P> || HasShortcut<P> || HasDerivation<P>;

// All that guides a search, from the puzzle's abilities and the tables that it has now. It refers
// to the graph and the budget, which must outlive it.
template <typename P>
class Heuristic {
 public:
  using State = StateOf<P>;

  enum Sources {
    kLowerBound,  // It is the same whatever has been derived, and so is a path that depends on it.
    kAll,
  };

  Heuristic(const PuzzleGraph<P>& graph, Sources sources, [[maybe_unused]] Budget& budget)
      : graph_(graph), weighted_(graph.weighted()), sources_(sources) {
    if constexpr (HasDerivation<P>) {
      if (sources == kAll) guidance_ = P::PuzzledDerivation::Guide(graph, budget);
    }
  }

  // Whether Bound is worth steering by.
  bool has_bound() const {
    return graph_.facts().lower_bound || graph_.facts().walker || guidance_.min_steps != nullptr;
  }

  bool has_quick_solution() const { return guidance_.solve_quickly != nullptr; }

  // No way to a goal has a lower cost or fewer steps. It is kNoWay at a dead end.
  Length Bound(const State& state) const {
    const Steps steps = MayBoundSteps<P> && sources_ == kAll ? MinSteps(state) : 0;
    const Steps cost = steps == kDeadEnd ? kDeadEnd : graph_.LowerBound(state);
    if (cost == kDeadEnd) return kNoWay;
    if (!HasCosts<P> || !weighted_) return Length::OfSteps(std::max(cost, steps));
    const __int128_t by_steps = __int128_t{steps} * graph_.facts().min_cost;
    return {static_cast<Steps>(std::clamp<__int128_t>(by_steps, cost, kDeadEnd - 1)), steps};
  }

  // For a state that has no better way to a goal: false only if it has none of just that length,
  // or if the budget stops.
  bool MayTake(const State& state, Length rest) const {
    const Length bound = Bound(state);
    if (bound.cost > rest.cost || bound.steps > rest.steps) return false;
    return guidance_.is_at_distance == nullptr || guidance_.is_at_distance(state, rest.steps);
  }

  // As Guidance::solve_quickly.
  QuickResult SolveQuickly(size_t effort, Steps ceiling) const {
    return has_quick_solution() ? guidance_.solve_quickly(effort, ceiling) : QuickResult();
  }

 private:
  Steps MinSteps(const State& state) const {
    if (const std::optional<Steps> known = graph_.KnownDistance(state)) {
      return *known < 0 ? kDeadEnd : *known;
    }
    Steps steps = guidance_.min_steps != nullptr ? guidance_.min_steps(state) : 0;
    if constexpr (HasWalker<P>) {
      if (graph_.facts().walker) steps = std::max<Steps>(steps, graph_.WalkFrom(state).bound());
    }
    return steps;
  }

  const PuzzleGraph<P>& graph_;
  const bool weighted_;
  const Sources sources_;
  Guidance<State> guidance_;
};

}  // namespace puzzled::internal
