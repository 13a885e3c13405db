// The ways in which people write a board: `1,2,0,3`, `[[1,2],[0,3]]`, `1203`, or a row on each
// line.

#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace puzzled::tiles {

struct WrittenBoard {
  std::vector<std::string> words;  // One for each cell.
  int width = 0;                   // If there are several rows, all of one length.
};

inline bool IsBlank(absl::string_view word) {
  if (word.find_first_not_of('0') == absl::string_view::npos) return true;
  return word.size() == 1 && absl::string_view("xX_.*-").find(word[0]) != absl::string_view::npos;
}

// Whether each word is a row, or the whole board, with a character for each tile.
inline bool HasGluedTiles(const std::vector<std::string>& words) {
  if (words.empty() || words[0].size() < 2) return false;
  const auto is_as_long = [&](const std::string& word) { return word.size() == words[0].size(); };
  const auto is_no_tile = [&](const std::string& word) {
    size_t tile = 0;
    return !absl::SimpleAtoi(word, &tile) || tile > words.size();
  };
  const bool has_letters = std::ranges::any_of(
      words, [](const std::string& word) { return word.find_first_of("Aa") != std::string::npos; });
  return words.size() * words[0].size() <= (has_letters ? 16 : 10) &&
         std::ranges::all_of(words, is_as_long) && std::ranges::any_of(words, is_no_tile);
}

inline WrittenBoard Unglued(const std::vector<std::string>& rows) {
  WrittenBoard board = {{}, rows.size() > 1 ? static_cast<int>(rows[0].size()) : 0};
  for (const std::string& row : rows) {
    for (const char c : row) {
      const bool is_over_nine = absl::ascii_isxdigit(c) && !absl::ascii_isdigit(c);
      board.words.push_back(is_over_nine ? absl::StrCat(absl::ascii_tolower(c) - 'a' + 10)
                                         : std::string(1, c));
    }
  }
  return board;
}

inline WrittenBoard SplitBoard(absl::string_view text) {
  WrittenBoard board;
  std::vector<int> widths;
  for (const absl::string_view row : absl::StrSplit(text, absl::ByAnyChar("\r\n/;])}"))) {
    const std::vector<std::string> words =
        absl::StrSplit(row, absl::ByAnyChar(", \t|[({\"'"), absl::SkipEmpty());
    board.words.insert(board.words.end(), words.begin(), words.end());
    if (!words.empty()) widths.push_back(static_cast<int>(words.size()));
  }
  if (HasGluedTiles(board.words)) return Unglued(board.words);
  // A tile on each line is just a list.
  const bool has_rows = widths.size() > 1 && widths[0] > 1 &&
                        std::ranges::count(widths, widths[0]) == std::ssize(widths);
  if (has_rows) board.width = widths[0];
  return board;
}

}  // namespace puzzled::tiles
