// Reads a board as people write it.

#pragma once

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::rush_hour {

inline constexpr int kSide = 6;
inline constexpr int kRedRow = 2;  // In the real game.

// The board's 36 characters. Its rows may be on lines of their own or have slashes between them,
// and its cells may be spaced out.
inline absl::StatusOr<std::string> JoinRows(const std::string& text) {
  std::vector<std::string> rows = absl::StrSplit(text, absl::ByAnyChar("/|\r\n"));
  for (std::string& row : rows) {
    std::erase_if(row, [](char c) { return absl::StrContains(" \t,;\"'[]", c); });
    absl::StrReplaceAll({{"_", "."}, {"-", "."}}, &row);
  }
  std::erase(rows, "");
  for (size_t row = 0; row < rows.size() && rows.size() > 1; ++row) {
    if (rows[row].size() == kSide) continue;
    return Invalid("board: row ", row + 1, " has ", rows[row].size(),
                   " cells, not 6; an empty one is . or o");
  }
  std::string board = absl::StrJoin(rows, "");
  if (board.size() != kSide * kSide) {
    return Invalid("board: it has ", board.size(), " characters, not 36");
  }
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (absl::StrContains("xo.", board[cell]) || absl::ascii_isupper(board[cell])) continue;
    return Invalid("board: ", Quote(board.substr(cell, 1)), " in row ", cell / kSide + 1,
                   ", column ", cell % kSide + 1, " is not o, ., x or a capital letter");
  }
  return board;
}

// Where a board has both A and X, the one that lies along the third row is meant. If they both do
// and A is nearer the exit, only A could ever leave.
inline absl::StatusOr<char> FindRedCar(const std::string& board) {
  const std::string exit_row = board.substr(size_t{kRedRow} * kSide, kSide);
  const bool may_be_a = absl::StrContains(exit_row, "AA");
  const bool may_be_x = absl::StrContains(exit_row, "XX");
  if (may_be_a && may_be_x) {
    if (exit_row.find("XX") < exit_row.find("AA")) return 'A';
    return Invalid(
        "board: both A and X lie along the third row, so either could be the red car; give the "
        "other another letter");
  }
  return may_be_x || !absl::StrContains(board, 'A') ? 'X' : 'A';
}

}  // namespace puzzled::rush_hour
