// The ways in which people write a board: `1,2,0,3`, `[[1,2],[0,3]]`, `1203`, or a row on each
// line. A file may have comments, and a line with the size before its rows.

#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "plugins/reading/lines.h"
#include "puzzled/parameters.h"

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

using Row = std::vector<std::string>;

// A comment runs from `#` or `//` to the end of its line.
inline std::vector<Row> SplitRows(absl::string_view text) {
  std::vector<Row> rows;
  reading::Lines lines(reading::Unwrapped(text));
  while (const std::optional<reading::Line> line = lines.Next()) {
    const absl::string_view data =
        line->text.substr(0, std::min(line->text.find('#'), line->text.find("//")));
    for (const absl::string_view part : absl::StrSplit(data, absl::ByAnyChar("/;])}"))) {
      Row row = absl::StrSplit(part, absl::ByAnyChar(", \t|[({\"'"), absl::SkipEmpty());
      if (!row.empty()) rows.push_back(std::move(row));
    }
  }
  return rows;
}

inline absl::StatusOr<WrittenBoard> JoinRows(std::span<const Row> rows) {
  WrittenBoard board;
  for (const Row& row : rows) board.words.insert(board.words.end(), row.begin(), row.end());
  if (HasGluedTiles(board.words)) return Unglued(board.words);
  for (size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].size() == rows[0].size()) continue;
    return Invalid("row ", row + 1, " has ", rows[row].size(), " tiles, but the first has ",
                   rows[0].size(), "; the blank is 0, and a size before the rows must be theirs");
  }
  // A tile on each line is just a list.
  if (rows.size() > 1 && rows[0].size() > 1) board.width = static_cast<int>(rows[0].size());
  return board;
}

// A board's size, written as `3`, `3 3` or `3x3`. Some people put the width first, and some last.
struct Sides {
  size_t one = 0;
  size_t other = 0;
};

// The sides of the `rest`, if `first` has them. It cannot be a row of the same board too, since its
// number would then be there twice.
inline std::optional<Sides> SidesOf(const WrittenBoard& rest, const Row& first) {
  const Row words = first.size() == 1 ? Row(absl::StrSplit(first[0], 'x')) : first;
  Sides sides;
  if (words.size() > 2 || !absl::SimpleAtoi(words.front(), &sides.one) ||
      !absl::SimpleAtoi(words.back(), &sides.other)) {
    return std::nullopt;
  }
  const auto is_that_tile = [&](const std::string& word) {
    size_t tile = 0;
    return absl::SimpleAtoi(word, &tile) && tile == sides.one;
  };
  const auto width = static_cast<size_t>(rest.width);
  const bool fits = sides.one * sides.other == rest.words.size() &&
                    (width == 0 || width == sides.one || width == sides.other);
  if (!fits || std::ranges::none_of(rest.words, is_that_tile)) return std::nullopt;
  return sides;
}

inline absl::StatusOr<WrittenBoard> SplitBoard(absl::string_view text) {
  const std::vector<Row> rows = SplitRows(text);
  if (rows.size() < 2) return JoinRows(rows);
  absl::StatusOr<WrittenBoard> rest = JoinRows(std::span(rows).subspan(1));
  const std::optional<Sides> sides = rest.ok() ? SidesOf(*rest, rows[0]) : std::nullopt;
  if (!sides) return JoinRows(rows);
  if (rest->width != 0) return rest;
  if (sides->one != sides->other) {
    return Invalid("its size does not say whether it is ", sides->one, " or ", sides->other,
                   " tiles wide; write it in rows, or take the size out and give the width");
  }
  rest->width = static_cast<int>(sides->one);
  return rest;
}

}  // namespace puzzled::tiles
