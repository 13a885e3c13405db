// The grid that the plugin `cost-grid` and its textbook baseline both cross.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace puzzled::testing {

inline constexpr int kGridSide = 1000;

// The cost of entering each cell, row by row, from `least` to `most`.
inline std::vector<uint8_t> GridCosts(int least, int most) {
  std::vector<uint8_t> costs(size_t{kGridSide} * kGridSide);
  uint64_t random = 1;
  for (uint8_t& cost : costs) {
    random = random * 6364136223846793005 + 1442695040888963407;
    cost = least + ((random >> 32) * (most - least + 1) >> 32);
  }
  return costs;
}

// Calls `visit(next, way)` for the cells beside this one.
void ForEachSide(int cell, auto visit) {
  if (cell >= kGridSide) visit(cell - kGridSide, 'U');
  if (cell < (kGridSide - 1) * kGridSide) visit(cell + kGridSide, 'D');
  if (cell % kGridSide > 0) visit(cell - 1, 'L');
  if (cell % kGridSide < kGridSide - 1) visit(cell + 1, 'R');
}

}  // namespace puzzled::testing
