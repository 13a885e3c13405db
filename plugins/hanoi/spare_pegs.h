#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace puzzled::hanoi {

// The pegs on which the goal has no disc play alike. This renames them by their largest discs. A
// position has each disc's peg in `bits` bits, the smallest disc lowest.
struct SparePegs {
  uint64_t Canonical(uint64_t position) const {
    return bits == 2 && count == 3 ? OfThreeAmongFour(position) : OfAny(position);
  }

  // The goal is a tower, and after the first line its peg is called 0.
  uint64_t OfThreeAmongFour(uint64_t position) const {
    position ^= goal;
    const uint64_t low = position & low_bits;
    const uint64_t high = position >> 1 & low_bits;
    const uint64_t on_1 = low & ~high;
    const uint64_t on_2 = high & ~low;
    const uint64_t on_3 = low & high;
    const uint64_t first = std::max(std::max(on_1, on_2), on_3);
    const uint64_t last = std::min(std::min(on_1, on_2), on_3);
    const uint64_t second = (low | high) ^ first ^ last;
    return (first + 2 * second + 3 * last) ^ goal;
  }

  uint64_t OfAny(uint64_t position) const {
    std::array<uint64_t, 8> new_names = {0, 1, 2, 3, 4, 5, 6, 7};
    unsigned unmet = pegs;
    unsigned unused_names = pegs;
    uint64_t renamed = 0;
    for (int disc = discs - 1; disc >= 0; --disc) {
      const uint64_t peg = position >> bits * disc & ((1U << bits) - 1);
      if ((unmet >> peg & 1) != 0) {
        unmet ^= 1U << peg;
        new_names[peg] = std::countr_zero(unused_names);
        unused_names &= unused_names - 1;
      }
      renamed = renamed << bits | new_names[peg];
    }
    return renamed;
  }

  int discs = 0;
  int bits = 0;
  uint64_t low_bits = 0;  // The lowest of each disc's bits.
  uint64_t goal = 0;
  unsigned pegs = 0;  // A bit for each spare one.
  int count = 0;
};

}  // namespace puzzled::hanoi
