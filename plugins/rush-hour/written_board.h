// Reads a board as people write it.

#pragma once

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "plugins/reading/lines.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::rush_hour {

inline constexpr int kSide = 6;
inline constexpr int kRedRow = 2;  // In the real game.

// The board's 36 characters. Its rows may be on lines of their own or have slashes between them,
// and its cells may be spaced out.
inline absl::StatusOr<std::string> JoinRows(const std::string& text) {
  const std::vector<std::string> rows = reading::BoardRows(text, " \t,;\"'[]");
  for (size_t row = 0; row < rows.size(); ++row) {
    if (rows.size() == 1 || rows[row].size() == kSide) continue;
    return Invalid("board: row ", row + 1, " has ", rows[row].size(),
                   " cells, not 6; an empty one is . or o");
  }
  std::string board = absl::StrReplaceAll(absl::StrJoin(rows, ""), {{"_", "."}, {"-", "."}});
  if (board.size() != kSide * kSide) {
    return Invalid("board: it must have 36 characters, not ", board.size());
  }
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (absl::StrContains("xo.", board[cell]) || absl::ascii_isupper(board[cell])) continue;
    return Invalid("board: ", Quote(board.substr(cell, 1)), " in row ", cell / kSide + 1,
                   ", column ", cell % kSide + 1, " is not o, ., x or a capital letter");
  }
  return board;
}

// The red car lies along the third row, where the exit is. If several cars do, it is the one that
// is called A or X.
inline absl::StatusOr<char> FindRedCar(const std::string& board) {
  const std::string exit_row = board.substr(size_t{kRedRow} * kSide, kSide);
  std::string cars;  // From the left.
  for (size_t cell = 1; cell < exit_row.size(); ++cell) {
    const char letter = exit_row[cell];
    const bool lies_along = absl::ascii_isupper(letter) && letter == exit_row[cell - 1];
    if (lies_along && !cars.ends_with(letter)) cars += letter;
  }
  if (cars.empty()) {
    return Invalid(
        "board: it has no red car, which must lie along the third row, where the exit is");
  }
  if (cars.size() == 1) return cars[0];

  const size_t red = cars.find('A') != std::string::npos ? cars.find('A') : cars.find('X');
  if (red == std::string::npos) {
    return Invalid("board: the cars ", cars.substr(0, 1), " and ", cars.substr(1, 1),
                   " both lie along the third row; call the red one A");
  }
  // A car that is nearer the exit is the only one that could leave, and these may stand for red.
  const size_t rival = cars.find_first_of("XR", red + 1);
  if (rival == std::string::npos) return cars[red];
  return Invalid("board: both ", cars.substr(red, 1), " and ", cars.substr(rival, 1),
                 " lie along the third row, so either could be the red car; give the other another "
                 "letter");
}

}  // namespace puzzled::rush_hour
