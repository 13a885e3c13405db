// The puzzles that need no file, with the World Cube Association's names for their moves.

#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "plugins/twisty/geometry.h"
#include "plugins/twisty/megaminx.h"

namespace puzzled::twisty {

inline constexpr Vector kRight = {1, 0, 0};
inline constexpr Vector kLeft = {-1, 0, 0};
inline constexpr Vector kUp = {0, 1, 0};
inline constexpr Vector kDown = {0, -1, 0};
inline constexpr Vector kFront = {0, 0, 1};
inline constexpr Vector kBack = {0, 0, -1};

struct CubeFace {
  char name;
  Cell::Color color;
  Vector outwards;
  Vector rightwards;  // In the net, as are its column and row.
  double column;
  double row;
};

inline constexpr std::array<CubeFace, 6> kCubeFaces = {{{'U', Cell::kWhite, kUp, kRight, 1, 0},
                                                        {'R', Cell::kRed, kRight, kBack, 2, 1},
                                                        {'F', Cell::kGreen, kFront, kRight, 1, 1},
                                                        {'D', Cell::kYellow, kDown, kRight, 1, 2},
                                                        {'L', Cell::kOrange, kLeft, kFront, 0, 1},
                                                        {'B', Cell::kBlue, kBack, kLeft, 3, 1}}};

// A cube from -1 to 1, whose faces are `side` units wide in the net.
inline std::vector<Facet> UnfoldedCube(double side) {
  std::vector<Facet> facets;
  for (const CubeFace& face : kCubeFaces) {
    const Vector downwards = face.rightwards.Cross(face.outwards);
    const Vector origin = Vector{face.column, face.row} * (side + 1);
    Facet facet = {face.name, face.color, {}};
    for (const Vector at : {Vector{0, 0}, Vector{1, 0}, Vector{1, 1}, Vector{0, 1}}) {
      const Vector solid =
          face.outwards + face.rightwards * (2 * at.x - 1) + downwards * (2 * at.y - 1);
      facet.corners.push_back({solid, origin + at * side});
    }
    facets.push_back(facet);
  }
  return facets;
}

inline std::vector<Layer> CubeRotations() {
  return {{"x", BaseMove::kRotation, kRight, 4},
          {"y", BaseMove::kRotation, kUp, 4},
          {"z", BaseMove::kRotation, kFront, 4}};
}

inline Definition CubeOfSide(size_t side, const std::vector<Layer>& layers) {
  Definition cube = FromGeometry(UnfoldedCube(static_cast<double>(side)), layers);
  cube.cube_side = side;
  return cube;
}

// Turning a face is the same as turning the opposite one, so solutions need only U, R and F.
inline Definition PocketCube() {
  std::vector<Layer> layers = CubeRotations();
  for (const CubeFace& face : kCubeFaces) {
    const bool is_needed = face.outwards.Dot({1, 1, 1}) > 0;
    layers.push_back(
        {{face.name}, is_needed ? BaseMove::kMove : BaseMove::kAlias, face.outwards, 4, 0});
  }
  return CubeOfSide(2, layers);
}

inline Definition RubiksCube() {
  constexpr double kThird = 1.0 / 3;
  std::vector<Layer> layers = CubeRotations();
  for (const CubeFace& face : kCubeFaces) {
    layers.push_back({{face.name}, BaseMove::kMove, face.outwards, 4, kThird});
    layers.push_back({{face.name, 'w'}, BaseMove::kAlias, face.outwards, 4, -kThird});
    layers.push_back(
        {{absl::ascii_tolower(face.name)}, BaseMove::kAlias, face.outwards, 4, -kThird});
  }
  layers.push_back({"M", BaseMove::kAlias, kLeft, 4, -kThird, kThird});
  layers.push_back({"E", BaseMove::kAlias, kDown, 4, -kThird, kThird});
  layers.push_back({"S", BaseMove::kAlias, kFront, 4, -kThird, kThird});
  return CubeOfSide(3, layers);
}

// As on the pocket cube, solutions leave one corner in place. So they have 3Rw in place of L.
inline Definition RubiksRevenge() {
  std::vector<Layer> layers = CubeRotations();
  for (const CubeFace& face : kCubeFaces) {
    const bool is_needed = face.outwards.Dot({1, 1, 1}) > 0;
    const BaseMove::Kind kind = is_needed ? BaseMove::kMove : BaseMove::kAlias;
    layers.push_back({{face.name}, kind, face.outwards, 4, 0.5});
    layers.push_back({{face.name, 'w'}, kind, face.outwards, 4, 0});
    layers.push_back({{'3', face.name, 'w'}, kind, face.outwards, 4, -0.5});
  }
  return FromGeometry(UnfoldedCube(4), layers);
}

inline Definition Skewb() {
  std::vector<Layer> layers = CubeRotations();
  layers.push_back({"R", BaseMove::kMove, kDown + kRight + kBack, 3, 0});
  layers.push_back({"U", BaseMove::kMove, kUp + kLeft + kBack, 3, 0});
  layers.push_back({"L", BaseMove::kMove, kDown + kLeft + kFront, 3, 0});
  layers.push_back({"B", BaseMove::kMove, kDown + kLeft + kBack, 3, 0});
  return FromGeometry(UnfoldedCube(3), layers);
}

// Its corners are 1 from the centre, and so its faces are 1/3 from it.
inline Definition Pyraminx() {
  const Vector left = Vector{-std::sqrt(6), -1, std::sqrt(2)} * (1.0 / 3);
  const Vector right = left.Turned(kUp, -2 * std::numbers::pi / 3);
  const Vector back = left.Turned(kUp, 2 * std::numbers::pi / 3);
  const double high = 3 * std::numbers::sqrt3;  // Of a face that is 6 units wide.
  const std::vector<Facet> faces = {
      {'F', Cell::kGreen, {{kUp, {7.5, 0}}, {left, {4.5, high}}, {right, {10.5, high}}}},
      {'L', Cell::kRed, {{kUp, {6.5, 0}}, {back, {0.5, 0}}, {left, {3.5, high}}}},
      {'R', Cell::kBlue, {{kUp, {8.5, 0}}, {right, {11.5, high}}, {back, {14.5, 0}}}},
      {'D', Cell::kYellow, {{left, {4.5, 6}}, {right, {10.5, 6}}, {back, {7.5, 6 + high}}}}};
  std::vector<Layer> layers;
  const auto add_layers = [&](absl::string_view names, double low) {
    const std::array corners = {kUp, left, right, back};
    for (size_t index = 0; index < corners.size(); ++index) {
      layers.push_back({{names[index]}, BaseMove::kMove, corners[index], 3, low});
    }
  };
  add_layers("ULRB", 1.0 / 9);
  add_layers("ulrb", 5.0 / 9);
  return FromGeometry(faces, layers);
}

struct BuiltIn {
  const char* name;
  Definition (*make)();
};

inline constexpr std::array kBuiltIns = std::to_array<BuiltIn>({{"3x3x3", RubiksCube},
                                                                {"2x2x2", PocketCube},
                                                                {"4x4x4", RubiksRevenge},
                                                                {"megaminx", Megaminx},
                                                                {"skewb", Skewb},
                                                                {"pyraminx", Pyraminx}});

}  // namespace puzzled::twisty
