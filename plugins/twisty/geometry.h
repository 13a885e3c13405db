// Makes a definition from a solid and the planes that cut it. The cuts part its faces into
// stickers, and a move turns those between two planes about an axis.

#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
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

  Vector Normalized() const { return *this * (1 / std::sqrt(Dot(*this))); }

  // Clockwise, as seen from the tip of the axis.
  Vector Turned(Vector axis, double angle) const {
    const Vector unit = axis.Normalized();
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
  std::optional<uint32_t> rgb = {};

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

  bool Holds(Vector point) const { return point.Dot(axis) >= low && point.Dot(axis) <= high; }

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
    if (!layer.Holds(centres[source])) continue;
    const Vector turned =
        centres[source].Turned(layer.axis, 2 * std::numbers::pi * layer.steps / layer.order);
    const auto distance = [&](Vector centre) { return (centre - turned).Dot(centre - turned); };
    shuffle[std::ranges::min_element(centres, {}, distance) - centres.begin()] = source;
  }
  return shuffle;
}

inline void AddToNet(const Facet& sticker, Picture& net) {
  const Vector centre = sticker.Centre().flat;
  Cell cell = {.x = static_cast<int64_t>(centre.x),
               .y = static_cast<int64_t>(centre.y),
               .id = std::to_string(net.cells.size())};
  for (const Corner& corner : sticker.corners) {
    cell.outline.push_back({corner.flat.x, corner.flat.y});
    net.width = std::max(net.width, static_cast<int64_t>(std::ceil(corner.flat.x - kTolerance)));
    net.height = std::max(net.height, static_cast<int64_t>(std::ceil(corner.flat.y - kTolerance)));
  }
  net.Add(std::move(cell));
}

// The way in the net that a point of a face sets out when a layer turns: along its row, for as far
// as it is to the next face. Nullopt on the face that only spins.
inline std::optional<Cell::Point> WayOf(Vector point, const Facet& face, const Layer& layer) {
  const Corner& origin = face.corners[0];
  const Corner first = {face.corners[1].solid - origin.solid, face.corners[1].flat - origin.flat};
  const Corner second = {face.corners[2].solid - origin.solid, face.corners[2].flat - origin.flat};
  const Vector normal = first.solid.Cross(second.solid);
  Vector row = normal.Cross(layer.axis);
  if (row.Dot(row) < kTolerance) return std::nullopt;
  if (row.Dot(point.Cross(layer.axis)) * layer.steps < 0) row = row * -1;
  const Vector flat = first.flat * row.Cross(second.solid).Dot(normal) +
                      second.flat * first.solid.Cross(row).Dot(normal);
  const Vector way =
      flat * ((std::sqrt(first.flat.Dot(first.flat)) + 1) / std::sqrt(flat.Dot(flat)));
  return Cell::Point{way.x, way.y};
}

// A sticker turns the thinnest layer that it is in. `faces` has the face of each.
inline std::vector<Handle> HandlesOf(const Layer& layer, const std::vector<Layer>& layers,
                                     const std::vector<Vector>& centres,
                                     const std::vector<const Facet*>& faces) {
  std::vector<Handle> handles;
  for (size_t place = 0; place < centres.size(); ++place) {
    const auto is_thinner = [&](const Layer& other) {
      const Vector apart = other.axis - layer.axis;
      return other.kind == BaseMove::kMove && apart.Dot(apart) < kTolerance &&
             other.low > layer.low && other.Holds(centres[place]);
    };
    if (!layer.Holds(centres[place]) || std::ranges::any_of(layers, is_thinner)) continue;
    const std::optional<Cell::Point> way = WayOf(centres[place], *faces[place], layer);
    if (way) handles.push_back({place, *way});
  }
  return handles;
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
  std::vector<const Facet*> faces_of_places;
  for (const Facet& face : faces) {
    const auto label = static_cast<Label>(definition.spellings.size());
    const int piece = label + 1;
    definition.spellings.emplace_back(1, face.name);
    definition.colors.push_back(face.color);
    definition.rgbs.push_back(face.rgb);
    set.labels[piece] = {label};
    for (const Facet& sticker : CutIntoStickers(face, layers)) {
      centres.push_back(sticker.Centre().solid);
      faces_of_places.push_back(&face);
      set.solved.push_back(piece);
      definition.solved.push_back(label);
      AddToNet(sticker, definition.net);
    }
  }
  set.slots = centres.size();
  definition.sets = {set};
  for (const Layer& layer : layers) {
    definition.AddMove({layer.name, layer.kind, PowersOf(ShuffleOf(layer, centres), kMaxMoves),
                        HandlesOf(layer, layers, centres, faces_of_places)});
  }
  definition.holds = ListHolds(definition);
  return definition;
}

}  // namespace puzzled::twisty
