// Reads tubes as people write them.

#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "plugins/reading/lines.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::water {

// Each from the bottom, with a character for each unit.
using Tubes = std::vector<std::string>;

inline constexpr size_t kMaxTubes = 64;

inline constexpr char kEmptyAdvice[] = "write - for each empty tube";

inline bool IsColourName(const std::string& word) {
  constexpr std::array<absl::string_view, 16> kNames = {
      "black",  "blue", "brown",  "cyan", "empty", "gray",  "green",  "grey",
      "orange", "pink", "purple", "red",  "teal",  "white", "yellow", "lime"};
  return absl::c_linear_search(kNames, absl::AsciiStrToLower(word));
}

// A word for each tube. It refuses words that seem to be something else, such as a unit each.
inline absl::StatusOr<Tubes> SplitTubes(absl::string_view text, size_t height) {
  Tubes tubes;
  for (const absl::string_view field : absl::StrSplit(text, absl::ByAnyChar("/|,;"))) {
    const Tubes words = absl::StrSplit(field, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
    if (words.empty() && field.size() == text.size()) return Invalid("there are none");
    if (words.empty()) return Invalid("a separator has nothing on one side; ", kEmptyAdvice);
    tubes.insert(tubes.end(), words.begin(), words.end());
  }
  const size_t names = std::ranges::count_if(tubes, IsColourName);
  if (names > 1 && 2 * names > tubes.size()) {
    return Invalid("write a letter for each unit, as in RGBY, and not the colours' names; ",
                   kEmptyAdvice);
  }
  const size_t single_units = std::ranges::count_if(tubes, [](const std::string& tube) {
    return tube.size() == 1 && absl::ascii_isalnum(tube[0]);
  });
  if (single_units >= 2 * height && 2 * single_units > tubes.size()) {
    return Invalid("most of them would hold one unit; write a tube's letters together, as in RGBY");
  }
  if (tubes.size() > kMaxTubes) return Invalid("there are over ", kMaxTubes);
  return tubes;
}

inline absl::StatusOr<Tubes> ReadTubes(absl::string_view text, size_t height) {
  absl::StatusOr<Tubes> split = SplitTubes(reading::Unwrapped(text), height);
  if (!split.ok()) return split;
  Tubes& tubes = *split;
  for (std::string& tube : tubes) {
    const std::string written = tube;
    tube.erase(tube.find_last_not_of("-._") + 1);
    if (!std::ranges::all_of(tube, absl::ascii_isalnum)) {
      return Invalid(Quote(written), " is not letters or digits, from the bottom of the tube up");
    }
    if (tube.size() > height) {
      return Invalid(Quote(written), " has ", tube.size(), " units, but the height is ", height);
    }
  }
  const std::string units = absl::StrJoin(tubes, "");
  for (const char colour : units) {
    const size_t count = std::ranges::count(units, colour);
    if (count % height == 0) continue;
    return Invalid("the units of ", std::string(1, colour), " number ", count,
                   ", which does not fill tubes whose height is ", height);
  }
  const auto is_mixed = [](const std::string& tube) {
    return tube.find_first_not_of(tube[0]) != std::string::npos;
  };
  if (units.size() == tubes.size() * height && std::ranges::any_of(tubes, is_mixed)) {
    return Invalid("all of them are full, so nothing can be poured; ", kEmptyAdvice);
  }
  return split;
}

}  // namespace puzzled::water
