#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "puzzled/picture.h"

namespace puzzled::sokoban {

inline Picture DrawRows(const std::vector<std::string>& rows) {
  constexpr uint32_t kBrick = 0x9C6B55;
  Picture picture = {1, std::ssize(rows), Picture::kGrid};
  picture.goal = "Push every box onto a ring.";
  for (int64_t y = 0; y < picture.height; ++y) {
    picture.width = std::max(picture.width, std::ssize(rows[y]));
    for (int64_t x = 0; x < std::ssize(rows[y]); ++x) {
      const auto add = [&](char label, Cell::Kind kind, Cell::Color color, const char* symbol) {
        picture.Add(
            {.x = x, .y = y, .label = {label}, .kind = kind, .color = color, .symbol = symbol});
      };
      const char square = rows[y][x];
      if (square == '#') picture.Add({.x = x, .y = y, .kind = Cell::kWall, .rgb = kBrick});
      if (square == '.' || square == '+' || square == '*') {
        add('o', Cell::kSpace, Cell::kGreen, "◎");
      }
      if (square == '$') add(square, Cell::kPiece, Cell::kOrange, "⊠");
      if (square == '*') add(square, Cell::kPiece, Cell::kGreen, "✓");
      if (square == '@' || square == '+') add(square, Cell::kToken, Cell::kBlue, "☺");
    }
  }
  return picture;
}

}  // namespace puzzled::sokoban
