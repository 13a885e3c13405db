#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "plugins/grid/map.h"
#include "puzzled/dice.h"

namespace puzzled::grid {

// Row after row of `.` and `#`.
inline std::string RandomCells(Dice& dice, Size size) {
  // The largest map has the last of these, and should have a long way through it.
  constexpr std::array kWallsInTen = {0, 2, 3, 4, 1};
  const int walls_in_ten = kWallsInTen[dice.Between(0, kWallsInTen.size() - 1)];
  std::string cells(size.cells(), '.');
  auto between = dice.BulkRolls(size.cells());
  for (char& cell : cells) {
    if (walls_in_ten > 0 && between(0, 9) >= 10 - walls_in_ten) cell = '#';
  }
  return cells;
}

// A maze of one floor whose corridors branch but never meet, so that ways through it wind. Its top
// left and bottom right are joined.
inline std::string WindingCells(Dice& dice, Size size) {
  constexpr std::array<std::pair<int, int>, 4> kWays = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  std::string cells(size.cells(), '#');
  const auto cell = [&](int64_t row, int64_t column) -> char& {
    return cells[row * size.columns + column];
  };
  auto between = dice.BulkRolls(size.cells() / 4);
  cell(0, 0) = '.';
  // It digs two cells at a time, and backs up where it is walled in.
  std::vector<std::pair<int64_t, int64_t>> trail = {{0, 0}};
  while (!trail.empty()) {
    const auto [row, column] = trail.back();
    std::vector<std::pair<int, int>> ways;
    for (const auto& [down, right] : kWays) {
      const int64_t next_row = row + 2 * int64_t{down};
      const int64_t next_column = column + 2 * int64_t{right};
      const bool is_inside =
          next_row >= 0 && next_row < size.rows && next_column >= 0 && next_column < size.columns;
      if (is_inside && cell(next_row, next_column) == '#') ways.emplace_back(down, right);
    }
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const auto [down, right] = ways[between(0, std::ssize(ways) - 1)];
    cell(row + down, column + right) = '.';
    trail.emplace_back(row + 2 * int64_t{down}, column + 2 * int64_t{right});
    cell(trail.back().first, trail.back().second) = '.';
  }
  // A side of even length ends in a wall.
  cell(size.rows - 1, (size.columns - 1) / 2 * 2) = '.';
  cell(size.rows - 1, size.columns - 1) = '.';
  return cells;
}

// Opens a way from the top left to the bottom right.
inline void CarveWay(Dice& dice, Size size, std::string& cells) {
  auto between = dice.BulkRolls(size.rows + size.columns);
  int64_t row = 0;
  int64_t column = 0;
  cells[0] = '.';
  while (row + column < size.rows + size.columns - 2) {
    const bool goes_down =
        column == size.columns - 1 || (row < size.rows - 1 && between(0, 1) == 0);
    row += goes_down ? 1 : 0;
    column += goes_down ? 0 : 1;
    cells[row * size.columns + column] = '.';
  }
}

}  // namespace puzzled::grid
