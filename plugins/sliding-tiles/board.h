#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "puzzled/dice.h"
#include "puzzled/parameters.h"

namespace puzzled::tiles {

inline constexpr int kLongestSide = 5;
inline constexpr int kMostCells = kLongestSide * kLongestSide;

// The tile in each cell, row by row; 0 is the blank.
using Tiles = std::array<uint8_t, kMostCells>;

struct Shape {
  int width = 0, height = 0;

  int cells() const { return width * height; }
  int Apart(int a, int b) const {
    return std::abs(a / width - b / width) + std::abs(a % width - b % width);
  }

  // Calls `visit(next_cell, way)` for up, down, left and right.
  void ForEachNeighbour(int cell, auto visit) const {
    if (cell >= width) visit(cell - width, 'U');
    if (cell + width < cells()) visit(cell + width, 'D');
    if (cell % width > 0) visit(cell - 1, 'L');
    if (cell % width + 1 < width) visit(cell + 1, 'R');
  }
};

inline int Find(const Tiles& tiles, int tile) {
  return static_cast<int>(std::find(tiles.begin(), tiles.end(), tile) - tiles.begin());
}

// No move changes this: the parity of the tiles' disorder, with the blank's row added on even
// widths.
inline int Parity(const Tiles& tiles, Shape shape) {
  int parity = shape.width % 2 == 0 ? Find(tiles, 0) / shape.width : 0;
  for (int a = 0; a < shape.cells(); ++a) {
    for (int b = a + 1; b < shape.cells(); ++b)
      parity += tiles[b] != 0 && tiles[b] < tiles[a] ? 1 : 0;
  }
  return parity % 2;
}

// A board as a parameter: "1,2,3,x".
struct Board {
  static constexpr char kTypeName[] = "tiles";

  Tiles tiles = {};
  int size = 0;

  // With the blank last.
  static Board Ascending(int size) {
    Board board = {.size = size};
    std::iota(board.tiles.begin(), board.tiles.begin() + size - 1, 1);
    return board;
  }

  // Makes up to `most` moves, none of which undoes the last.
  void Wander(Dice& dice, Shape shape, int most) {
    int blank = Find(tiles, 0), last = blank;
    for (int64_t moves = dice.Between(0, most); moves > 0; --moves) {
      std::vector<int> ways;
      shape.ForEachNeighbour(blank, [&](int cell, char /*way*/) {
        if (cell != last) ways.push_back(cell);
      });
      if (ways.empty()) return;
      last = std::exchange(blank, ways[dice.Between(0, std::ssize(ways) - 1)]);
      std::swap(tiles[last], tiles[blank]);
    }
  }

  static absl::StatusOr<Board> Parse(absl::string_view text) {
    const std::vector<absl::string_view> words =
        absl::StrSplit(text, absl::ByAnyChar(", \t\n"), absl::SkipEmpty());
    if (words.size() > kMostCells)
      return Invalid("it has ", words.size(), " cells, and 5x5 is the most");
    if (words.size() == 1 && words[0].size() > 1)
      return Invalid("\"", text, "\" needs commas between its tiles");
    Board board;
    const int size = static_cast<int>(words.size());
    for (const absl::string_view word : words) {
      int tile = 0;
      if (word != "x" && word != "X" &&
          (!absl::SimpleAtoi(word, &tile) || tile < 0 || tile >= size)) {
        return Invalid("\"", word, "\" is not a tile from 1 to ", size - 1,
                       ", or 0 or x for the blank");
      }
      if (Find(board.tiles, tile) < board.size) {
        return tile == 0 ? Invalid("it has two blanks")
                         : Invalid("it has the tile ", tile, " twice");
      }
      board.tiles[board.size++] = tile;
    }
    return board;
  }

  std::string Text() const {
    std::string text;
    for (int cell = 0; cell < size; ++cell)
      absl::StrAppend(&text, cell == 0 ? "" : ",", int{tiles[cell]});
    return text;
  }
};

}  // namespace puzzled::tiles
