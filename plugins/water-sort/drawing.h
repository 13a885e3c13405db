#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "plugins/water-sort/written_tubes.h"
#include "puzzled/picture.h"

namespace puzzled::water {

// Red, green, blue, yellow, orange, purple, pink, cyan, lime, brown, white and grey.
inline constexpr absl::string_view kUsualColours = "RGBYOPKCLNWA";

// For a letter or a digit. A small letter is a darker shade of its capital.
inline uint32_t RgbOf(char colour) {
  constexpr std::array<uint32_t, 26> kByLetter = {
      0x8A9099, 0x3566E0, 0x55D6E8, 0x1B2A6B, 0x0FA97C, 0xFF7F9E, 0x259B3E, 0xD9B25F, 0x5A3FC0,
      0x9FE0BF, 0xFBA6D5, 0xB4E835, 0xE02FC0, 0x86542E, 0xFB8C1E, 0x8B3DC4, 0xB9C8FF, 0xE5383B,
      0xFFC4A3, 0x0D7C85, 0x7A1430, 0xC9A0F5, 0xFAFAF5, 0x25282E, 0xFBDD2D, 0x7A7F1E};
  if (absl::ascii_isdigit(colour)) colour = kUsualColours[colour - '0'];
  const uint32_t rgb = kByLetter[absl::ascii_toupper(colour) - 'A'];
  return absl::ascii_islower(colour) ? rgb - (rgb >> 2 & 0x3F3F3F) : rgb;
}

// A tube's id is its number.
inline Picture DrawTubes(const Tubes& tubes, size_t height) {
  constexpr int64_t kMaxColumns = 7;
  constexpr int64_t kSide = 2;  // Of a unit of water.
  const int64_t rows = (std::ssize(tubes) + kMaxColumns - 1) / kMaxColumns;
  const int64_t columns = (std::ssize(tubes) + rows - 1) / rows;
  const int64_t tall = kSide * static_cast<int64_t>(height);
  Picture picture = {.width = columns * (kSide + 1) - 1, .height = rows * (tall + 2) - 1};
  picture.goal = "Make every tube empty, or full of one colour.";
  for (int64_t index = 0; index < std::ssize(tubes); ++index) {
    const std::string& tube = tubes[index];
    const std::string number = absl::StrCat(index + 1);
    const int64_t x = index % columns * (kSide + 1);
    const int64_t top = index / columns * (tall + 2);
    picture.Add({x, top, kSide, tall, "", Cell::kSpace, Cell::kNeutral, {}, number});
    picture.Add({x, top + tall, kSide, 1, number, Cell::kText});
    for (int64_t unit = 0; unit < std::ssize(tube); ++unit) {
      picture.Add({.x = x,
                   .y = top + tall - kSide * (unit + 1),
                   .width = kSide,
                   .height = kSide,
                   .label = {tube[unit]},
                   .rgb = RgbOf(tube[unit])});
    }
  }
  return picture;
}

}  // namespace puzzled::water
