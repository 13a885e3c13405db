#pragma once

#include <array>

#include "plugins/pocket-cube/stickers.h"
#include "puzzled/picture.h"

namespace puzzled::cube {

// The cube unfolded, with L, F, R and B in a row.
inline Picture DrawNet(const Stickers& stickers) {
  struct Face {
    int x;
    int y;
    char to_the_right;  // Its neighbours.
    char below;
    Cell::Color color;
  };
  // In the order of kFaces.
  constexpr std::array<Face, 6> kNet = {{{3, 0, 'R', 'F', Cell::kWhite},
                                         {6, 3, 'B', 'D', Cell::kRed},
                                         {3, 3, 'R', 'D', Cell::kGreen},
                                         {3, 6, 'R', 'B', Cell::kYellow},
                                         {0, 3, 'F', 'D', Cell::kOrange},
                                         {9, 3, 'L', 'D', Cell::kBlue}}};
  Picture picture = {.width = 11, .height = 8};
  for (size_t place = 0; place < stickers.size(); ++place) {
    const Face& face = kNet[kFaces.find(kPlaces[place])];
    picture.Add({.x = face.x + (Touches(place, face.to_the_right) ? 1 : 0),
                 .y = face.y + (Touches(place, face.below) ? 1 : 0),
                 .label = {stickers[place]},
                 .color = kNet[kFaces.find(stickers[place])].color});
  }
  return picture;
}

}  // namespace puzzled::cube
