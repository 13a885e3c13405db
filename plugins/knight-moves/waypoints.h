// How a knight gets round a few blocked squares on a board too large to search.
//
// Call a line *clear* if no blocked square is within kDrift of it, so that its straight walk is
// legal; and call a square a *waypoint* if it is within kReach of a blocked one. Then some shortest
// path is made of single moves and clear lines between the start, waypoints and the goal.
//
// Why: take a shortest path from u to v, of two moves or more, where the line from u to v is not
// clear. It is enough to find one with a waypoint strictly inside, and to repeat on both halves. If
// v is within kDrift of a blocked square, the square before it will do. Otherwise let p be the
// path's first square whose line to v is clear, and walk straight from there, which is no longer.
// The line from the square before p was not clear, so a blocked square is within kDrift + 2 of p's
// line, and within 2 * kDrift + 2 of a square of the walk. If that square is v, take the one
// before: 2 more.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "plugins/knight-moves/empty_board.h"

namespace puzzled::knight {

inline constexpr int64_t kReach = 2 * EmptyBoard::kDrift + 4;

inline bool IsClear(Square from, Square to, const std::vector<Square>& blocked) {
  return std::none_of(blocked.begin(), blocked.end(), [&](Square square) {
    return Offset(square, from, to).Within(EmptyBoard::kDrift);
  });
}

inline bool IsWithinReach(Square a, Square b) {
  return std::abs(a.x - b.x) <= kReach && std::abs(a.y - b.y) <= kReach;
}

// `blocked` is sorted, here and below.
inline bool IsWaypoint(Square square, const std::vector<Square>& blocked) {
  for (int64_t x = square.x - kReach; x <= square.x + kReach; ++x) {
    const auto first =
        std::lower_bound(blocked.begin(), blocked.end(), Square{x, square.y - kReach});
    if (first != blocked.end() && IsWithinReach(*first, square)) return true;
  }
  return false;
}

// Visits the waypoints round blocked[index] that have a clear line from `from`, and that no earlier
// blocked square has. They are never stored, since each blocked square has hundreds.
inline void ForEachClearWaypoint(const EmptyBoard& board, Square from,
                                 const std::vector<Square>& blocked, size_t index, auto visit) {
  // The lines to all of them keep within kReach of the line to the centre.
  const Square centre = blocked[index];
  std::vector<Square> near_line;
  std::vector<Square> earlier;
  for (size_t other = 0; other < blocked.size(); ++other) {
    const Offset offset(blocked[other], from, centre);
    if (offset.Within(kReach + EmptyBoard::kDrift)) near_line.push_back(blocked[other]);
    if (other < index && offset.Within(2 * kReach)) earlier.push_back(blocked[other]);
  }
  for (int64_t x = centre.x - kReach; x <= centre.x + kReach; ++x) {
    for (int64_t y = centre.y - kReach; y <= centre.y + kReach; ++y) {
      const Square square = {x, y};
      const auto has_it = [&](Square other) { return IsWithinReach(other, square); };
      if (!board.Contains(square) || std::any_of(earlier.rbegin(), earlier.rend(), has_it)) {
        continue;
      }
      if (IsClear(from, square, near_line)) visit(square);
    }
  }
}

// A rectangle that, by the argument above, some shortest path never leaves.
struct Arena {
  Arena() = default;
  Arena(Square from, Square to, const std::vector<Square>& blocked) : low(from), high(from) {
    Include(from);
    Include(to);
    for (const Square square : blocked) Include(square);
  }

  bool Contains(Square square) const {
    return square.x >= low.x && square.x <= high.x && square.y >= low.y && square.y <= high.y;
  }

  double Area(const EmptyBoard& board) const {
    return static_cast<double>(std::min(high.x - low.x, board.width)) *
           static_cast<double>(std::min(high.y - low.y, board.height));
  }

  Square low, high;

 private:
  void Include(Square square) {
    constexpr int64_t kMargin = kReach + EmptyBoard::kDrift;
    low = {std::min(low.x, square.x - kMargin), std::min(low.y, square.y - kMargin)};
    high = {std::max(high.x, square.x + kMargin), std::max(high.y, square.y + kMargin)};
  }
};

}  // namespace puzzled::knight
