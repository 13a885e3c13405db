// How the engine sees the tag Symmetric.

#pragma once

#include <concepts>

#include "puzzled/rules.h"

namespace puzzled::internal {

// The puzzle P with the tag Symmetric.
template <typename P>
struct Merging : P {
  static_assert(
      requires(const P& puzzle, const StateOf<P>& state) {
        { puzzle.Canonical(state) } -> std::same_as<StateOf<P>>;
      }, "with the tag Symmetric, write `State Canonical(State) const`");

  using PuzzledSymmetry = void;
};

template <typename P>
concept HasSymmetry = requires { typename P::PuzzledSymmetry; };

// Without the tag, it is a reference to the state itself.
template <typename P>
decltype(auto) CanonicalOf([[maybe_unused]] const P& puzzle, const StateOf<P>& state) {
  if constexpr (HasSymmetry<P>) {
    return puzzle.Canonical(state);
  } else {
    return (state);
  }
}

}  // namespace puzzled::internal
