#pragma once

#include <compare>
#include <stdexcept>

#include "puzzled/internal/rules/bounds.h"

namespace puzzled::internal {

// What makes one path better than another: its cost, and then its number of moves. Every move adds
// to it, even one that is free. Where each move costs 1, the two are equal.
struct Length {
  static constexpr Length OfSteps(Steps steps) { return {steps, steps}; }
  static constexpr Length OfMove(Steps cost) { return {cost, 1}; }

  // A sum that is too large stays at kDeadEnd.
  constexpr Length operator+(Length other) const {
    return {AddSteps(cost, other.cost), AddSteps(steps, other.steps)};
  }
  constexpr Length operator-(Length part) const { return {cost - part.cost, steps - part.steps}; }
  auto operator<=>(const Length&) const = default;

  Steps cost = 0;
  Steps steps = 0;
};

// The length of a path that does not exist. Every other is less.
inline constexpr Length kNoWay = {kDeadEnd, kDeadEnd};

// Thrown in place of an answer whose cost does not fit in Steps. It is the instance's fault.
class CostOverflow : public std::runtime_error {
 public:
  CostOverflow() : std::runtime_error("the cost overflows: it must stay below 2^63 - 1") {}
};

// For a length that is about to be given out. A search goes on past sums that are too large, since
// the instance may be unsolvable anyway.
inline Length Checked(Length length) {
  const bool is_too_large = length.cost == kDeadEnd || length.steps == kDeadEnd;
  if (is_too_large && length != kNoWay) throw CostOverflow();
  return length;
}

}  // namespace puzzled::internal
