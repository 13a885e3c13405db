#pragma once

#include <algorithm>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "puzzled/picture.h"

namespace puzzled::cow {

// The line, to scale, with the farmer's place x above it and the cow's below.
inline Picture DrawLine(int64_t from, int64_t to, int64_t x) {
  constexpr int64_t kLength = 18;
  const __int128_t span = std::max({kLength - 1, from, to + 1, x});
  const auto place = [&](int64_t number) {
    return static_cast<int64_t>(number * __int128_t{kLength - 1} / span);
  };
  Picture picture = {.width = kLength, .height = 3};
  picture.Add({.y = 1, .width = kLength, .kind = Cell::kSpace});
  picture.Add({.x = place(to),
               .y = 1,
               .label = "C",
               .kind = Cell::kSpace,
               .color = Cell::kGreen,
               .symbol = "⚑"});
  picture.Add({.x = place(to), .y = 2, .label = absl::StrCat(to), .kind = Cell::kText});
  picture.Add({.x = place(x), .y = 1, .label = "F", .color = Cell::kBlue, .symbol = "☺"});
  picture.Add({.x = place(x), .label = absl::StrCat(x), .kind = Cell::kText});
  picture.goal = absl::StrCat("Reach the cow at ", to, ".");
  return picture;
}

}  // namespace puzzled::cow
