#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "puzzled/internal/rules/ranked_graph.h"

namespace puzzled::internal {

// Moves on states that are numbered by two coordinates. The major one says where some of the labels
// are, and decides which moves there are. Each of those has a row, which says what it does to the
// minor one. So two small tables stand for a large graph.
struct MoveTables {
  struct Point {
    uint32_t major;
    uint32_t minor;
  };

  static constexpr int kRowBits = 11;
  static constexpr uint32_t kMaxRows = 1 << kRowBits;
  static constexpr uint32_t kMaxMajors = 1 << (32 - kRowBits);
  static constexpr uint32_t kMaxMinors = 1 << 16;

  struct Arc {
    uint32_t major : 32 - kRowBits;
    uint32_t row : kRowBits;
  };

  uint32_t majors() const { return first_arc.size() - 1; }
  uint64_t size() const { return uint64_t{majors()} * minors; }
  uint64_t bytes() const { return 4 * (first_arc.size() + arcs.size()) + 2 * rows.size(); }

  uint64_t Rank(Point point) const { return uint64_t{point.major} * minors + point.minor; }
  Point Unrank(uint64_t rank) const {
    return {static_cast<uint32_t>(rank / minors), static_cast<uint32_t>(rank % minors)};
  }

  std::span<const Arc> ArcsFrom(uint32_t major) const {
    return {arcs.data() + first_arc[major], arcs.data() + first_arc[major + 1]};
  }
  const uint16_t* RowOf(Arc arc) const { return rows.data() + size_t{arc.row} * minors; }
  Point Follow(Arc arc, uint32_t minor) const { return {arc.major, RowOf(arc)[minor]}; }
  Point Move(Point from, MoveIndex move) const {
    return Follow(arcs[first_arc[from.major] + move], from.minor);
  }

  // The same graph, with every move turned round.
  MoveTables Reversed() const;

  uint32_t minors = 0;
  std::vector<uint32_t> first_arc = {0};  // By major, and one more.
  std::vector<Arc> arcs = {};             // Each major's are in the order of Moves.
  std::vector<uint16_t> rows = {};
};

}  // namespace puzzled::internal
