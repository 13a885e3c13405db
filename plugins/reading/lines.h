// A parameter's text as lines.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"

namespace puzzled::reading {

// Without a byte-order mark, or the code fence that it was copied with. Lines keep their numbers.
inline absl::string_view Unwrapped(absl::string_view text) {
  absl::ConsumePrefix(&text, "\uFEFF");
  absl::string_view inner = absl::StripAsciiWhitespace(text);
  if (!absl::ConsumePrefix(&inner, "```") || !absl::ConsumeSuffix(&inner, "```")) return text;
  return inner.substr(std::min(inner.find_first_of("\r\n"), inner.size()));
}

inline bool IsBlank(absl::string_view text) { return absl::StripAsciiWhitespace(text).empty(); }

inline bool IsDigits(absl::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), absl::ascii_isdigit);
}

// The rows of a board, which are lines or have `/` or `|` between them. The characters of `padding`
// are taken out, and then any row that is empty.
inline std::vector<std::string> BoardRows(absl::string_view text, absl::string_view padding) {
  std::vector<std::string> rows = absl::StrSplit(Unwrapped(text), absl::ByAnyChar("/|\r\n"));
  for (std::string& row : rows) {
    std::erase_if(row, [&](char c) { return absl::StrContains(padding, c); });
  }
  std::erase(rows, "");
  return rows;
}

struct Line {
  uint64_t number;
  absl::string_view text;  // Without its end.
};

// A copy goes on from the same place.
class Lines {
 public:
  explicit Lines(absl::string_view text) : rest_(text) {}

  std::optional<Line> Next() {
    if (rest_.empty()) return std::nullopt;
    const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
    const absl::string_view text =
        rest_.substr(0, std::find_if(rest_.begin(), rest_.end(), is_end) - rest_.begin());
    rest_.remove_prefix(text.size());
    absl::ConsumePrefix(&rest_, "\r");
    absl::ConsumePrefix(&rest_, "\n");
    ++number_;
    return Line{number_, text};
  }

 private:
  absl::string_view rest_;
  uint64_t number_ = 0;
};

}  // namespace puzzled::reading
