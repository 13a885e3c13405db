// The megaminx: a dodecahedron, each of whose faces turns.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "plugins/twisty/geometry.h"

namespace puzzled::twisty {

inline constexpr double kFifthOfATurn = 2 * std::numbers::pi / 5;

// One face and the five round it, which are unfolded from it like petals. Faces are 1 from the
// centre. `front` points to the first petal, which lies below `middle` in the net, and the others
// follow clockwise.
inline std::vector<Facet> UnfoldedFlower(Vector top, Vector front, Vector middle) {
  constexpr double kNetUnits = 5.5;  // For each of the solid's.
  constexpr double kApothem = std::numbers::phi - 1;
  const double radius = kApothem / std::cos(kFifthOfATurn / 2);
  const Vector down = (front - top * front.Dot(top)).Normalized();
  const Vector right = top.Cross(down);
  const auto flat = [&](Vector offset) {
    return middle + Vector{offset.Dot(right), offset.Dot(down)} * kNetUnits;
  };
  std::vector<Facet> faces(6);
  for (int side = 0; side < 5; ++side) {
    const Vector outwards = down.Turned(top, side * kFifthOfATurn);
    const Vector corner = outwards.Turned(top, kFifthOfATurn / 2) * radius;
    faces[0].corners.push_back({top + corner, flat(corner)});

    const Vector normal = front.Turned(top, side * kFifthOfATurn);
    const Vector along = top.Cross(outwards);
    const Vector away = (normal * normal.Dot(top) - top).Normalized();
    for (int turns = 0; turns < 5; ++turns) {
      const Vector offset = away.Turned(normal, turns * kFifthOfATurn) * radius;
      const Vector unfolded =
          outwards * (2 * kApothem + offset.Dot(away)) + along * offset.Dot(along);
      faces[side + 1].corners.push_back({normal + offset, flat(unfolded)});
    }
  }
  return faces;
}

inline Definition Megaminx() {
  struct Face {
    const char* move;
    char letter;
    Cell::Color color;
    std::optional<uint32_t> rgb = {};
  };
  // Each face of the second half is opposite to one of the first. A client with few colours gives
  // it the same one.
  constexpr std::array kFaces = std::to_array<Face>({{"U", 'U', Cell::kWhite},
                                                     {"F", 'F', Cell::kGreen},
                                                     {"L", 'L', Cell::kOrange},
                                                     {"BL", 'A', Cell::kYellow},
                                                     {"BR", 'C', Cell::kBlue},
                                                     {"R", 'R', Cell::kRed},
                                                     {"D", 'D', Cell::kWhite, 0x9AA0A8},
                                                     {"B", 'B', Cell::kGreen, 0x1E7B45},
                                                     {"DL", 'E', Cell::kRed, 0xF7B6DC},
                                                     {"FL", 'G', Cell::kBlue, 0x2A47B8},
                                                     {"FR", 'H', Cell::kYellow, 0x8BE5E0},
                                                     {"DR", 'I', Cell::kOrange, 0x8A4FC7}});
  constexpr double kCut = 0.74;
  const Vector up = {0, 1, 0};
  const Vector front = Vector{0, 1, 2}.Normalized();
  std::vector<Facet> faces = UnfoldedFlower(up, front, {11, 10});
  for (const Facet& face : UnfoldedFlower(up * -1, front * -1, {33, 10})) faces.push_back(face);

  std::vector<Layer> layers = {{"y", BaseMove::kRotation, up, 5},
                               {"z", BaseMove::kRotation, front, 5}};
  for (size_t index = 0; index < faces.size(); ++index) {
    faces[index].name = kFaces[index].letter;
    faces[index].color = kFaces[index].color;
    faces[index].rgb = kFaces[index].rgb;
    layers.push_back({kFaces[index].move, BaseMove::kMove, faces[index].Centre().solid, 5, kCut});
  }
  // Official scrambles turn all but the face L, or all but U, by two fifths.
  const Vector left = faces[2].Centre().solid;
  for (const auto& [name, axis] : {std::pair("R", left * -1), std::pair("D", up * -1)}) {
    const std::string letter = name;
    layers.push_back({letter + "++", BaseMove::kAlias, axis, 5, -kCut, Layer::kBeyond, 2});
    layers.push_back({letter + "--", BaseMove::kAlias, axis, 5, -kCut, Layer::kBeyond, -2});
  }
  return FromGeometry(faces, layers);
}

}  // namespace puzzled::twisty
