// What is known about a knight on a board with nothing in its way.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "puzzled/rules.h"
#include "puzzled/square.h"

namespace puzzled::knight {

// The distance on an endless board, which no edge or blocked square can shorten. A move gains at
// most 2 along an axis and 3 along both, and changes colour; but for two near squares, that is all.
inline Steps EndlessDistance(Square a, Square b) {
  const int64_t dx = std::abs(a.x - b.x);
  const int64_t dy = std::abs(a.y - b.y);
  if (dx + dy == 1) return 3;
  if (dx == 2 && dy == 2) return 4;
  const Steps least = std::max((std::max(dx, dy) + 1) / 2, (dx + dy + 2) / 3);
  return least + (least + dx + dy) % 2;
}

// How far `square` is from the straight line between two others, in king's moves: as a fraction
// whose denominator depends on the line alone.
struct Offset {
  Offset(Square square, Square from, Square to)
      : denominator(std::max<int64_t>(std::abs(to.x - from.x) + std::abs(to.y - from.y), 1)) {
    const __int128_t cross = __int128_t{square.x - from.x} * (to.y - from.y) -
                             __int128_t{square.y - from.y} * (to.x - from.x);
    const int64_t past_the_ends =
        std::max({std::min(from.x, to.x) - square.x, square.x - std::max(from.x, to.x),
                  std::min(from.y, to.y) - square.y, square.y - std::max(from.y, to.y)});
    numerator = std::max({cross, -cross, past_the_ends * denominator});
  }

  bool Within(int64_t squares) const { return numerator <= squares * denominator; }

  __int128_t denominator;
  __int128_t numerator;
};

struct EmptyBoard {
  // A straight walk and its line are never further from each other than this.
  static constexpr int64_t kDrift = 3;

  int64_t width = 8, height = 8;

  bool Contains(Square square) const {
    return square.x >= 1 && square.x <= width && square.y >= 1 && square.y <= height;
  }

  void ForEachJump(Square from, auto visit) const {
    static constexpr std::array<std::pair<int, int>, 8> kJumps = {
        {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}};
    for (const auto& [dx, dy] : kJumps) {
      if (const Square to = {from.x + dx, from.y + dy}; Contains(to)) visit(to);
    }
  }

  // Whether Distance holds. Boards within 4 by 4 have too many exceptions, and are quick to search.
  bool HasFormula() const { return std::max(width, height) >= 5; }

  // Exact, or kNoPath. The tests hold it to breadth-first search on small and on long narrow
  // boards, and to the equation that defines a distance on huge ones.
  Steps Distance(Square a, Square b) const {
    if (width < height) return EmptyBoard{height, width}.Distance({a.y, a.x}, {b.y, b.x});
    const int64_t dx = std::abs(a.x - b.x);
    const int64_t dy = std::abs(a.y - b.y);
    if (height <= 4) {
      if (height == 1) return dx == 0 ? 0 : kNoPath;
      if (height == 2) return dx % 4 == 2 * dy ? dx / 2 : kNoPath;
      if (height == 3 && a.y == 2 && b.y == 2 && dx == 2) return 4;
      if (dx == 0 && dy == 3 && (a.x == 1 || a.x == width)) return 5;
    }
    if (dx == 1 && dy == 1 && (IsCorner(a) || IsCorner(b))) return 4;
    return EndlessDistance(a, b);
  }

  // The square after `at` on the straight walk between two others: the shortest path that keeps
  // nearest to the line.
  Square Stride(Square from, Square to, Square at) const {
    const Steps remaining = Distance(at, to) - 1;
    Square best = at;
    ForEachJump(at, [&](Square next) {
      if (Distance(next, to) != remaining) return;
      if (best == at || Offset(next, from, to).numerator < Offset(best, from, to).numerator) {
        best = next;
      }
    });
    return best;
  }

 private:
  bool IsCorner(Square square) const {
    return (square.x == 1 || square.x == width) && (square.y == 1 || square.y == height);
  }
};

}  // namespace puzzled::knight
