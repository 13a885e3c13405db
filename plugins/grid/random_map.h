#pragma once

#include <array>
#include <string>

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
