#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "plugins/grid/map.h"
#include "puzzled/picture.h"

namespace puzzled::grid {

// The floors lie one below another, with a row of wall between them.
inline Picture DrawMap(const Map& map, Place at, Place to) {
  constexpr int64_t kReach = 32;
  const Size size = map.size();
  const auto cell_at = [&](Place place, std::string label, Cell::Kind kind, Cell::Color color) {
    const int64_t y = (place.floor - 1) * (size.rows + 1) + place.row - 1;
    return Cell{place.column - 1, y, 1, 1, std::move(label), kind, color};
  };
  Cell token = cell_at(at, "@", Cell::kToken, Cell::kBlue);
  token.symbol = "☺";
  Picture picture = {size.columns, size.floors * (size.rows + 1) - 1, Picture::kGrid};
  picture.cropped = std::max(picture.width, picture.height) > kReach;
  const int64_t bottom = std::min(token.y + kReach, picture.height);
  const int64_t right = std::min(token.x + kReach, picture.width);
  for (int64_t y = std::max<int64_t>(token.y - kReach, 0); y < bottom; ++y) {
    for (int64_t x = std::max<int64_t>(token.x - kReach, 0); x < right; ++x) {
      const Place place = {y / (size.rows + 1) + 1, y % (size.rows + 1) + 1, x + 1};
      const char cell = map[map.IndexOf(place)];
      if (cell == '#') picture.Add(cell_at(place, "", Cell::kWall, Cell::kNeutral));
      if (absl::ascii_isdigit(cell)) {
        picture.Add(cell_at(place, {cell}, Cell::kSpace, Cell::kNeutral));
      }
    }
  }
  Cell flag = cell_at(to, "*", Cell::kSpace, Cell::kGreen);
  flag.symbol = "⚑";
  picture.Add(flag);
  picture.Add(token);
  picture.goal = absl::StrCat("Reach the flag",
                              size.floors > 1 ? absl::StrCat(" on floor ", to.floor, ",") : "",
                              " in row ", to.row, ", column ", to.column, ".");
  return picture;
}

}  // namespace puzzled::grid
