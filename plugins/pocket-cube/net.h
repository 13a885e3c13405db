#pragma once

#include <array>

#include "absl/strings/match.h"
#include "plugins/pocket-cube/corners.h"
#include "puzzled/picture.h"

namespace puzzled::cube {

// The cube unfolded, with L, F, R and B in a row.
inline Picture DrawNet(const Corners& corners) {
  struct Face {
    int x, y;
    char to_the_right, below;  // Its neighbours.
    Cell::Color color;
  };
  // In the order of kFaceNames.
  constexpr std::array<Face, 6> kFaces = {{{3, 0, 'R', 'F', Cell::kWhite},
                                           {6, 3, 'B', 'D', Cell::kRed},
                                           {3, 3, 'R', 'D', Cell::kGreen},
                                           {3, 6, 'R', 'B', Cell::kYellow},
                                           {0, 3, 'F', 'D', Cell::kOrange},
                                           {9, 3, 'L', 'D', Cell::kBlue}}};
  Picture picture = {.width = 11, .height = 8};
  for (int place = 0; place < 8; ++place) {
    const absl::string_view name = kCornerNames[place];
    for (int side = 0; side < 3; ++side) {
      const Face& face = kFaces[kFaceNames.find(name[side])];
      const char sticker = corners.Sticker(place, side);
      picture.Add({.x = face.x + (absl::StrContains(name, face.to_the_right) ? 1 : 0),
                   .y = face.y + (absl::StrContains(name, face.below) ? 1 : 0),
                   .label = {sticker},
                   .color = kFaces[kFaceNames.find(sticker)].color});
    }
  }
  return picture;
}

}  // namespace puzzled::cube
