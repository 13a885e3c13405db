#pragma once

#include <cstdint>
#include <string>

#include "plugins/rush-hour/written_board.h"
#include "puzzled/dice.h"

namespace puzzled::rush_hour {

// The red car in the third row, and as many others as happen to fit.
inline std::string RandomBoard(Dice& dice) {
  std::string board(size_t{kSide} * kSide, 'o');
  board.replace(int64_t{kRedRow} * kSide + dice.Between(0, 3), 2, "AA");
  char letter = 'B';
  for (int64_t tries = dice.Between(50, 150); tries > 0; --tries) {
    const bool vertical = dice.Between(0, 1) == 0;
    const int length = dice.Between(0, 3) == 3 ? 3 : 2;
    const int64_t lane = dice.Between(0, kSide - 1);
    const int64_t place = dice.Between(0, kSide - length);
    const int64_t first = vertical ? place * kSide + lane : lane * kSide + place;
    const int64_t step = vertical ? kSide : 1;
    bool fits = vertical || lane != kRedRow;
    for (int i = 0; i < length; ++i) fits &= board[first + i * step] == 'o';
    if (!fits) continue;
    for (int i = 0; i < length; ++i) board[first + i * step] = letter;
    ++letter;
  }
  return board;
}

}  // namespace puzzled::rush_hour
