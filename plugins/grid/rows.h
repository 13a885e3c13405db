// The forms in which a map's rows are written.

#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace puzzled::grid {

// Stands in a row for any character of `wall`.
inline constexpr char kGivenWall = '\x01';

struct Rows {
  // A character for each cell. Some may be several bytes. An empty row parts two floors.
  std::vector<std::string> rows;
  bool is_moving_ai = false;  // The characters are that format's.
};

// From a JSON matrix, a `.map` of Moving AI, a table, or a drawing. Floor that was written as a
// blank or an empty field comes as a blank. It throws a Fault.
Rows ReadRows(absl::string_view text, absl::string_view wall);

bool IsJson(absl::string_view text);

// The bytes of each character of UTF-8.
std::vector<absl::string_view> Characters(absl::string_view text);

}  // namespace puzzled::grid
