// How the engine sees the tag Guided.

#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <limits>
#include <utility>

#include "puzzled/rules.h"

namespace puzzled::internal {

inline constexpr size_t kMaxMeasures = 4;

// A puzzle's guess, with zeros for the measures that it lacks.
using Guess = std::array<int, kMaxMeasures>;

// The number of measures in what Guess returns, or 0 if it may not return that.
template <typename T>
inline constexpr size_t kMeasuresIn = 0;
template <std::integral T>
inline constexpr size_t kMeasuresIn<T> = std::same_as<T, bool> ? 0 : 1;
template <std::integral T, size_t kSize>
inline constexpr size_t kMeasuresIn<std::array<T, kSize>> = kSize <= kMaxMeasures ? kSize : 0;

// The puzzle P with the tag Guided.
template <typename P>
struct Guessing : P {
  static_assert(
      requires(const P& puzzle, const StateOf<P>& state) {
        requires kMeasuresIn<decltype(puzzle.Guess(state))> > 0;
      },
      "with the tag Guided, write `int Guess(State) const`, or have it return a std::array of up "
      "to four ints");

  static constexpr size_t PuzzledMeasures() {
    return kMeasuresIn<decltype(std::declval<const P&>().Guess(std::declval<const StateOf<P>&>()))>;
  }
};

template <typename P>
concept HasGuess = requires(const P& puzzle) { puzzle.PuzzledMeasures(); };

// A number that an int cannot hold becomes the nearest that it can.
template <std::integral T>
constexpr int ClampMeasure(T measure) {
  if (std::in_range<int>(+measure)) return static_cast<int>(measure);
  return measure > T() ? std::numeric_limits<int>::max() : std::numeric_limits<int>::min();
}

template <HasGuess P>
Guess GuessOf(const P& puzzle, const StateOf<P>& state) {
  const auto given = puzzle.Guess(state);
  Guess guess = {};
  if constexpr (std::integral<decltype(given)>) {
    guess[0] = ClampMeasure(given);
  } else {
    std::ranges::transform(given, guess.begin(),
                           [](auto measure) { return ClampMeasure(measure); });
  }
  return guess;
}

}  // namespace puzzled::internal
