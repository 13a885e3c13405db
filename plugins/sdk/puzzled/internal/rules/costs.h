// How the engine sees the tag Costs.

#pragma once

#include <concepts>

#include "puzzled/rules.h"

namespace puzzled::internal {

// The puzzle P with the tag Costs.
template <typename P>
struct Costing : P {
  using PuzzledCosts = void;
};

template <typename P>
concept HasCosts = requires { typename P::PuzzledCosts; };

template <typename P>
concept HasUnitCosts = HasCosts<P> && requires(const P& puzzle) {
  { puzzle.UnitCosts() } -> std::same_as<bool>;
};

// Whether some of an instance's moves may cost other than 1.
template <typename P>
bool IsWeighted([[maybe_unused]] const P& puzzle) {
  if constexpr (HasUnitCosts<P>) return !puzzle.UnitCosts();
  return HasCosts<P>;
}

// The cost among what Moves passed after the next state.
template <typename P, typename... Name>
constexpr Steps CostAmong(const Name&... /*name*/) {
  static_assert(!(std::same_as<Name, Cost> || ...),
                "a move's Cost comes right after the next state: move(next, Cost{n}, name...)");
  return 1;
}

template <typename P, typename... Name>
constexpr Steps CostAmong(const Cost& cost, const Name&... name) {
  static_assert(HasCosts<P>,
                "a move has a Cost, so add the tag: PUZZLED_PLUGIN(Rules, puzzled::Costs)");
  CostAmong<P>(name...);
  return cost.value;
}

}  // namespace puzzled::internal
