// A board of tiles, and how it is written.

#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "plugins/sliding-tiles/written_board.h"
#include "puzzled/dice.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::tiles {

inline constexpr int kMaxSide = 5;
inline constexpr int kMaxCells = kMaxSide * kMaxSide;

// The tile in each cell, row by row; 0 is the blank.
using Tiles = std::vector<uint8_t>;

struct Shape {
  int width = 0;
  int height = 0;

  int cells() const { return width * height; }

  // Calls `visit(next_cell, way)` for up, down, left and right.
  void ForEachNeighbour(int cell, auto visit) const {
    if (cell >= width) visit(cell - width, 'U');
    if (cell + width < cells()) visit(cell + width, 'D');
    if (cell % width > 0) visit(cell - 1, 'L');
    if (cell % width + 1 < width) visit(cell + 1, 'R');
  }
};

inline int FindBlank(const Tiles& tiles) {
  return static_cast<int>(std::ranges::find(tiles, 0) - tiles.begin());
}

// One word of a board of `size` cells. Unless the board `has_blank`, the number `size` is its
// blank.
inline absl::StatusOr<int> ReadTile(const std::string& word, int size, bool has_blank) {
  if (IsBlank(word)) return 0;
  int tile = 0;
  const bool is_number = absl::SimpleAtoi(word, &tile);
  if (size == 1) {
    const bool may_be_width = is_number && tile > 0 && tile <= kMaxSide;
    if (may_be_width) {
      return Invalid(Quote(word), " is no board; for the width, write width=", word);
    }
    return Invalid(Quote(word), " needs commas between its tiles");
  }
  if (is_number && tile == size && !has_blank) return 0;
  if (is_number && tile >= 0 && tile < size) return tile;
  return Invalid(Quote(word), " is not a tile from 1 to ", size - 1, ", or 0 or x for the blank");
}

// A board as a parameter: "1,2,3,x".
struct Board {
  static constexpr char kTypeName[] = "tiles";

  Tiles tiles = {};
  int width = 0;  // If it was written in rows.

  int size() const { return static_cast<int>(tiles.size()); }

  // With the blank last.
  static Board Ascending(int size) {
    Board board = {Tiles(size)};
    std::iota(board.tiles.begin(), board.tiles.end() - 1, 1);
    return board;
  }

  // Makes up to `max_moves` moves, none of which undoes the last.
  void Wander(Dice& dice, Shape shape, int max_moves) {
    int blank = FindBlank(tiles);
    int last = blank;
    for (int64_t moves = dice.Between(0, max_moves); moves > 0; --moves) {
      std::vector<int> ways;
      shape.ForEachNeighbour(blank, [&](int cell, char /*way*/) {
        if (cell != last) ways.push_back(cell);
      });
      if (ways.empty()) return;
      last = blank;
      blank = ways[dice.Between(0, std::ssize(ways) - 1)];
      std::swap(tiles[last], tiles[blank]);
    }
  }

  static absl::StatusOr<Board> Parse(absl::string_view text) {
    const absl::StatusOr<WrittenBoard> split = SplitBoard(text);
    if (!split.ok()) return split.status();
    const WrittenBoard& written = *split;
    const int size = static_cast<int>(written.words.size());
    if (size > kMaxCells) return Invalid("it has ", size, " cells, and 5x5 is the most");
    if (written.width > kMaxSide) {
      return Invalid("it is too wide: its rows have ", written.width, " tiles, and 5 is the most");
    }
    Board board = {.width = written.width};
    const bool has_blank = std::ranges::any_of(written.words, IsBlank);
    for (const std::string& word : written.words) {
      const absl::StatusOr<int> tile = ReadTile(word, size, has_blank);
      if (!tile.ok()) return tile.status();
      if (std::ranges::count(board.tiles, *tile) > 0) {
        return *tile == 0 ? Invalid("it has two blanks")
                          : Invalid("it has the tile ", *tile, " twice");
      }
      board.tiles.push_back(*tile);
    }
    return board;
  }

  std::string Text() const {
    std::string text;
    for (int cell = 0; cell < size(); ++cell) {
      const bool begins_row = width > 0 && cell % width == 0;
      if (cell > 0) text += begins_row ? '/' : ',';
      absl::StrAppend(&text, int{tiles[cell]});
    }
    return text;
  }
};

}  // namespace puzzled::tiles
