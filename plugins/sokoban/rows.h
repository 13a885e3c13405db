// The rows of a level, among the other lines of a collection.

#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::sokoban {

// Tells the rows of levels from titles and comments, one line after another.
class RowFinder {
 public:
  bool IsRow(absl::string_view line) {
    line = absl::StripAsciiWhitespace(line);
    if (absl::EqualsIgnoreCase(line, "comment:")) in_comment_ = true;
    if (absl::StartsWithIgnoreCase(line, "comment-end") ||
        absl::StartsWithIgnoreCase(line, "comment_end")) {
      in_comment_ = false;
    }
    in_level_ = !in_comment_ && LooksLikeRow(line);
    return in_level_;
  }

 private:
  bool LooksLikeRow(absl::string_view line) const {
    if (line.empty()) return false;
    const bool has_wall = absl::StrContains(line, '#');
    if (line.find_first_not_of("#@+$*.-_ pPbB0123456789()|") == absl::string_view::npos) {
      const bool has_box = absl::StrContains(line, '*');
      return (has_wall || (in_level_ && has_box)) && !absl::ascii_isdigit(line.back());
    }
    // A row with a slip in it must not pass for a comment.
    const bool is_walled = line.front() == '#' && line.back() == '#';
    return is_walled && (in_level_ || absl::StrContains(line, '|'));
  }

  bool in_level_ = false;
  bool in_comment_ = false;
};

// Spells out the counts in `3#2(-$)`. It stops at a closing bracket, or at the end.
inline absl::Status ExpandRuns(absl::string_view& text, int depth, std::string& expanded) {
  constexpr size_t kMostSquares = 1 << 16;
  constexpr int kDeepest = 8;
  while (!text.empty() && text[0] != ')') {
    size_t count = absl::ascii_isdigit(text[0]) ? 0 : 1;
    for (; !text.empty() && absl::ascii_isdigit(text[0]); text.remove_prefix(1)) {
      count = std::min(10 * count + (text[0] - '0'), kMostSquares + 1);
    }
    if (text.empty()) return Invalid("a count has nothing after it");
    std::string unit(1, text[0]);
    text.remove_prefix(1);
    if (unit == "(") {
      unit.clear();
      if (depth == kDeepest) return Invalid("its brackets are too deep");
      if (absl::Status inner = ExpandRuns(text, depth + 1, unit); !inner.ok()) return inner;
      if (!absl::ConsumePrefix(&text, ")")) return Invalid("a ( is never closed");
    }
    if (expanded.size() + count * unit.size() > kMostSquares) return Invalid("it is too large");
    for (; count > 0 && !unit.empty(); --count) expanded += unit;
  }
  return absl::OkStatus();
}

// Adds the rows of a line, in the characters `#@+$*.` and blanks.
inline absl::Status AddRows(absl::string_view line, std::vector<std::string>& rows) {
  constexpr size_t kLongestSide = 255;
  std::string expanded;
  if (absl::Status status = ExpandRuns(line, 0, expanded); !status.ok()) return status;
  if (!line.empty()) return Invalid("a ) closes no bracket");
  absl::StrReplaceAll({{"-", " "}, {"_", " "}, {"p", "@"}, {"P", "+"}, {"b", "$"}, {"B", "*"}},
                      &expanded);
  for (const absl::string_view piece : absl::StrSplit(expanded, '|', absl::SkipWhitespace())) {
    const absl::string_view row = absl::StripTrailingAsciiWhitespace(piece);
    if (const size_t stray = row.find_first_not_of("#@+$*. "); stray != absl::string_view::npos) {
      return Invalid(Quote(row.substr(stray, 1)), " in row ", rows.size() + 1,
                     " is none of #@+$*.-_");
    }
    if (std::max(row.size(), rows.size() + 1) > kLongestSide) {
      return Invalid("it has more than ", kLongestSide, " rows or columns");
    }
    rows.emplace_back(row);
  }
  return absl::OkStatus();
}

inline absl::StatusOr<std::vector<std::string>> RowsOfOnlyLevel(absl::string_view text) {
  std::vector<std::string> rows;
  RowFinder finder;
  bool has_ended = false;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (!finder.IsRow(line)) {
      has_ended = !rows.empty();
      continue;
    }
    if (has_ended) {
      return Invalid("it holds more than one level; `puzzle replay` answers a collection");
    }
    if (absl::Status added = AddRows(line, rows); !added.ok()) return added;
  }
  if (rows.empty()) {
    return Invalid(Quote(text), " has no rows of #@+$*. with - or blanks for floor");
  }
  return rows;
}

}  // namespace puzzled::sokoban
