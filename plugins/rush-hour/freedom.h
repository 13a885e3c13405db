#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace puzzled::rush_hour {

// The places along its lane that a piece can slide to.
struct Freedom {
  std::array<uint8_t, 4> places;
  uint32_t count;
};

// By the piece's length, its place, and the lane's taken cells.
inline constexpr auto kFreedoms = [] {
  std::array<std::array<std::array<Freedom, 64>, 8>, 7> freedoms{};
  for (int length = 2; length <= 6; ++length) {
    for (int place = 0; place + length <= 6; ++place) {
      for (uint32_t taken = 0; taken < 64; ++taken) {
        Freedom& free = freedoms[length][place][taken];
        const int first = std::bit_width(taken & ((1U << place) - 1));
        const int last = place + std::countr_zero((taken | 64) >> (place + length));
        for (int to = first; to <= last; ++to) {
          if (to != place) free.places[free.count++] = to;
        }
      }
    }
  }
  return freedoms;
}();

}  // namespace puzzled::rush_hour
