// The least cost from x to the cow at `to`, found without a search.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace puzzled::cow {

// Two steps after a jump are better taken as one before it. So a best path walks, and then jumps
// k times with at most one step after each; and the walk ends at to / 2^k, rounded down or up.
// This tries each k, keeping the cost onwards from both places.
template <typename Sum>
Sum LeastCost(int64_t x, int64_t to, Sum step, Sum jump) {
  Sum best = step * std::abs(to - x);
  Sum from_low = 0;      // On to the cow from `low`,
  Sum from_high = step;  // and from `low + 1`.
  int64_t low = to;
  while (low >= x && low > 0) {
    // Of the two places, the even one is a jump from the next pair; the odd one takes a step more.
    const bool low_is_even = low % 2 == 0;
    const Sum from_even = low_is_even ? from_low : from_high;
    const Sum from_odd = low_is_even ? from_high : from_low;
    const Sum via_even = jump + std::min(from_even, from_odd + step);
    const Sum via_odd = jump + step + from_odd;
    low /= 2;
    from_low = low_is_even ? via_even : via_odd;
    from_high = low_is_even ? via_odd : via_even;
    best = std::min(
        {best, step * std::abs(low - x) + from_low, step * std::abs(low + 1 - x) + from_high});
  }
  return best;
}

}  // namespace puzzled::cow
