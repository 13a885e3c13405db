// Makes a definition from a solid and the planes that cut it. The cuts part its faces into
// stickers, and a move turns those between two planes about an axis.

#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "plugins/twisty/definition.h"

namespace puzzled::twisty {

// To the right, up, and towards the viewer.
struct Vector {
  double x = 0;
  double y = 0;
  double z = 0;

  Vector operator+(Vector other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector operator-(Vector other) const { return *this + other * -1; }
  Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  double Dot(Vector other) const { return x * other.x + y * other.y + z * other.z; }

  Vector Cross(Vector other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }

  // Clockwise, as seen from the tip of the axis.
  Vector Turned(Vector axis, double angle) const {
    const Vector unit = axis * (1 / std::sqrt(axis.Dot(axis)));
    const Vector along = unit * Dot(unit);
    return along + (*this - along) * std::cos(angle) - unit.Cross(*this) * std::sin(angle);
  }
};

// A point on the solid, and where that is when the solid is unfolded.
struct Corner {
  Vector solid;
  Vector flat;
};

// A face, or a part of one.
struct Facet {
  char name;
  Cell::Color color;
  std::vector<Corner> corners;

  Corner Centre() const {
    Corner sum;
    for (const Corner& corner : corners) sum = {sum.solid + corner.solid, sum.flat + corner.flat};
    const double share = 1 / static_cast<double>(corners.size());
    return {sum.solid * share, sum.flat * share};
  }
};

// It turns the points whose product with the axis is between `low` and `high`.
struct Layer {
  static constexpr double kBeyond = 100;

  std::string name;
  BaseMove::Kind kind;
  Vector axis;
  int order;
  double low = -kBeyond;
  double high = kBeyond;
  int steps = 1;  // One move makes so many of the `order` steps that bring it round.
};

inline constexpr double kTolerance = 1e-6;

// The part of a facet whose product with the axis is at least `low`.
inline Facet Clipped(const Facet& facet, Vector axis, double low) {
  Facet part = {facet.name, facet.color, {}};
  for (size_t index = 0; index < facet.corners.size(); ++index) {
    const Corner& from = facet.corners[index];
    const Corner& to = facet.corners[(index + 1) % facet.corners.size()];
    const double from_height = from.solid.Dot(axis) - low;
    const double to_height = to.solid.Dot(axis) - low;
    if (from_height > -kTolerance) part.corners.push_back(from);
    if (from_height * to_height > -kTolerance) continue;
    const double share = from_height / (from_height - to_height);
    part.corners.push_back(
        {from.solid + (to.solid - from.solid) * share, from.flat + (to.flat - from.flat) * share});
  }
  return part;
}

inline std::vector<Facet> CutIntoStickers(const Facet& face, const std::vector<Layer>& layers) {
  std::vector<Facet> stickers = {face};
  for (const Layer& layer : layers) {
    for (const Facet& whole : std::exchange(stickers, {})) {
      for (const double side : {1, -1}) {
        Facet part = Clipped(whole, layer.axis * side, layer.low * side);
        if (part.corners.size() >= 3) stickers.push_back(std::move(part));
      }
    }
  }
  const auto reading_order = [](const Facet& sticker) {
    const Vector centre = sticker.Centre().flat;
    return std::tuple(std::floor(centre.y + kTolerance), centre.x);
  };
  std::ranges::sort(stickers, {}, reading_order);
  return stickers;
}

inline Shuffle ShuffleOf(const Layer& layer, const std::vector<Vector>& centres) {
  Shuffle shuffle = NoShuffle(centres.size());
  for (size_t source = 0; source < centres.size(); ++source) {
    const double height = centres[source].Dot(layer.axis);
    if (height < layer.low || height > layer.high) continue;
    const Vector turned =
        centres[source].Turned(layer.axis, 2 * std::numbers::pi * layer.steps / layer.order);
    const auto distance = [&](Vector centre) { return (centre - turned).Dot(centre - turned); };
    shuffle[std::ranges::min_element(centres, {}, distance) - centres.begin()] = source;
  }
  return shuffle;
}

inline void AddToNet(const Facet& sticker, Picture& net) {
  const Vector centre = sticker.Centre().flat;
  Cell cell = {.x = static_cast<int64_t>(centre.x), .y = static_cast<int64_t>(centre.y)};
  for (const Corner& corner : sticker.corners) {
    cell.outline.push_back({corner.flat.x, corner.flat.y});
    net.width = std::max(net.width, static_cast<int64_t>(std::ceil(corner.flat.x - kTolerance)));
    net.height = std::max(net.height, static_cast<int64_t>(std::ceil(corner.flat.y - kTolerance)));
  }
  net.Add(std::move(cell));
}

// All the products of the rotations.
inline std::vector<Shuffle> ListHolds(const Definition& definition) {
  std::vector<Shuffle> holds = {NoShuffle(definition.solved.size())};
  std::set<Shuffle> known = {holds[0]};
  for (size_t index = 0; index < holds.size(); ++index) {
    for (const BaseMove& move : definition.moves) {
      if (move.kind != BaseMove::kRotation) continue;
      Shuffle next = Shuffled(holds[index], move.Power(1));
      if (known.insert(next).second) holds.push_back(std::move(next));
    }
  }
  return holds;
}

// It has one set, whose pieces are the stickers. They have the numbers of their faces.
inline Definition FromGeometry(const std::vector<Facet>& faces, const std::vector<Layer>& layers) {
  Definition definition;
  Set set = {.name = "STICKERS"};
  std::vector<Vector> centres;
  for (const Facet& face : faces) {
    const auto label = static_cast<Label>(definition.spellings.size());
    const int piece = label + 1;
    definition.spellings.emplace_back(1, face.name);
    definition.colors.push_back(face.color);
    set.labels[piece] = {label};
    for (const Facet& sticker : CutIntoStickers(face, layers)) {
      centres.push_back(sticker.Centre().solid);
      set.solved.push_back(piece);
      definition.solved.push_back(label);
      AddToNet(sticker, definition.net);
    }
  }
  set.slots = centres.size();
  definition.sets = {set};
  for (const Layer& layer : layers) {
    definition.AddMove({layer.name, layer.kind, PowersOf(ShuffleOf(layer, centres), kMaxMoves)});
  }
  definition.holds = ListHolds(definition);
  return definition;
}

}  // namespace puzzled::twisty
