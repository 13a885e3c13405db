// Reads a board and a goal as people write them.

#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "plugins/klotski/tray.h"
#include "plugins/reading/lines.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::klotski {

// Rows are lines or have slashes between them, and their cells may be spaced out. Twenty cells on
// one line are the usual tray.
inline absl::StatusOr<std::vector<std::string>> SplitRows(absl::string_view text) {
  std::vector<std::string> rows = reading::BoardRows(text, " \t,;");
  if (rows.size() == 1 && rows[0].size() == 20) {
    rows = absl::StrSplit(std::string(rows[0]), absl::ByLength(4));
  }
  if (rows.size() < 2) {
    return Invalid("it needs rows, on lines of their own or with / between them");
  }
  for (size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].size() == rows[0].size()) continue;
    return Invalid("row ", row + 1, " has ", rows[row].size(), " cells, but row 1 has ",
                   rows[0].size(), "; an empty one is .");
  }
  if (std::max(std::ssize(rows), std::ssize(rows[0])) > kMaxSide) {
    return Invalid("it is over ", kMaxSide, " cells wide or high");
  }
  return rows;
}

struct PlacedBlock {
  int area() const { return block.width * block.height; }

  Block block;
  int corner;
};

// `cells` are in rising order.
inline absl::StatusOr<PlacedBlock> BlockOf(char letter, const std::vector<int>& cells) {
  const int corner = cells.front();
  const int width = cells.back() % kStride - corner % kStride + 1;
  const Block block(letter, std::max(width, 1), cells.back() / kStride - corner / kStride + 1);
  Cells found = 0;
  for (const int cell : cells) found |= Cells{1} << cell;
  if (found == block.CellsAt(corner)) return PlacedBlock{block, corner};
  return Invalid("the block ", std::string(1, letter),
                 " is not one rectangle; give each block a letter of its own, and write . for an "
                 "empty cell");
}

// Puts the one that has to leave first: the largest, or if several are, the one called X.
inline absl::Status SortBlocks(std::vector<PlacedBlock>& blocks) {
  if (blocks.empty()) return Invalid("it has no block");
  if (blocks.size() > kMaxBlocks) return Invalid("it has over ", kMaxBlocks, " blocks");
  const int largest = std::ranges::max(blocks, {}, &PlacedBlock::area).area();
  const auto is_x = [&](const PlacedBlock& placed) {
    return placed.area() == largest && placed.block.letter == 'X';
  };
  std::ranges::sort(blocks, {}, [&](const PlacedBlock& placed) {
    return std::tuple(!is_x(placed), -placed.area(), placed.block.width, placed.block.letter);
  });
  if (blocks.size() == 1 || is_x(blocks[0]) || blocks[1].area() < largest) return absl::OkStatus();
  return Invalid("no one block is the largest; of those that are, call the one that is to leave X");
}

inline absl::StatusOr<Tray> ReadBoard(absl::string_view text) {
  const absl::StatusOr<std::vector<std::string>> rows = SplitRows(text);
  if (!rows.ok()) return rows.status();
  const std::string marks = absl::StrJoin(*rows, "");
  if (absl::StrContains(marks, '0') && marks.find_first_of("._-") != std::string::npos) {
    return Invalid("its 0 could be a block or an empty cell; write a letter for it, or .");
  }
  Tray tray;
  tray.width = static_cast<int>(rows->front().size());
  tray.height = static_cast<int>(rows->size());
  std::map<char, std::vector<int>> cells_by_letter;
  for (int row = 0; row < tray.height; ++row) {
    for (int column = 0; column < tray.width; ++column) {
      const char letter = (*rows)[row][column];
      const int cell = row * kStride + column;
      if (letter != '#') tray.walls &= ~(Cells{1} << cell);
      if (absl::StrContains("#._-0", letter)) continue;
      if (!absl::ascii_isalnum(letter)) {
        return Invalid(Quote(std::string(1, letter)), " in row ", row + 1,
                       " is not a letter, a digit, . or #");
      }
      cells_by_letter[letter].push_back(cell);
    }
  }
  std::vector<PlacedBlock> blocks;
  for (const auto& [letter, cells] : cells_by_letter) {
    const absl::StatusOr<PlacedBlock> block = BlockOf(letter, cells);
    if (!block.ok()) return block.status();
    blocks.push_back(*block);
  }
  if (absl::Status sorted = SortBlocks(blocks); !sorted.ok()) return sorted;
  for (const PlacedBlock& placed : blocks) {
    tray.start[tray.blocks.size()] = placed.corner;
    tray.blocks.push_back(placed.block);
  }
  return tray;
}

// The cell for the first block's corner.
inline absl::StatusOr<int> ReadGoal(absl::string_view text, const Tray& tray) {
  const Block& block = tray.blocks[0];
  int row = tray.height - block.height + 1;
  int column = (tray.width - block.width) / 2 + 1;
  if (text.empty() && (tray.width - block.width) % 2 == 1) {
    return Invalid("the largest block cannot stand in the very middle, so give its ROW,COLUMN");
  }
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits(',', 1));
  if (!text.empty() &&
      !(absl::SimpleAtoi(parts.first, &row) && absl::SimpleAtoi(parts.second, &column))) {
    return Invalid(Quote(text), " is not ROW,COLUMN");
  }
  const bool is_inside = row >= 1 && row <= tray.height && column >= 1 && column <= tray.width;
  const int corner = is_inside ? (row - 1) * kStride + column - 1 : 0;
  if (is_inside && (block.CellsAt(corner) & tray.walls) == 0) return corner;
  return Invalid("the largest block does not fit at row ", row, ", column ", column);
}

}  // namespace puzzled::klotski
