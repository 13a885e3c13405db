#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace puzzled::hanoi {

// Hanoi's moves on ranks, which are positions read as numbers in base `pegs`. Between any two pegs
// there is one move, of the smaller top disc, unless both are empty.
struct RankMover {
  void operator()(uint64_t rank, auto visit) const {
    if (pegs == 4) {
      OnFourPegs(rank, visit);
    } else {
      OnAnyPegs(rank, visit);
    }
  }

  void OnFourPegs(uint64_t rank, auto visit) const {
    const uint64_t low = rank & low_bits;
    const uint64_t high = rank >> 1 & low_bits;
    const std::array<uint64_t, 4> on = {low_bits & ~(low | high), low & ~high, high & ~low,
                                        low & high};
    const auto between = [&](int a, int b) {
      const uint64_t either = on[a] | on[b];
      visit(rank ^ (either & -either) * (a ^ b));
    };
    between(0, 1);
    between(0, 2);
    between(0, 3);
    between(1, 2);
    between(1, 3);
    between(2, 3);
  }

  void OnAnyPegs(uint64_t rank, auto visit) const {
    unsigned open = (1U << pegs) - 1;  // The pegs with no smaller disc than this one.
    uint64_t rest = rank;
    uint64_t place = 1;
    for (int disc = 0; disc < discs && !std::has_single_bit(open); ++disc) {
      const uint64_t peg = rest % pegs;
      if ((open >> peg & 1) != 0) {
        open ^= 1U << peg;
        for (unsigned onto = open; onto != 0; onto &= onto - 1) {
          visit(rank + (std::countr_zero(onto) - peg) * place);
        }
      }
      rest /= pegs;
      place *= pegs;
    }
  }

  int discs;
  int pegs;
  uint64_t low_bits;  // On four pegs, the lower of each disc's two bits.
};

}  // namespace puzzled::hanoi
