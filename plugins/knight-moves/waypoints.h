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
#include <vector>

#include "plugins/knight-moves/empty_board.h"

namespace puzzled::knight {

inline constexpr int64_t kReach = 2 * EmptyBoard::kDrift + 4;

inline bool IsClear(Square from, Square to, const std::vector<Square>& blocked) {
  return std::none_of(blocked.begin(), blocked.end(), [&](Square square) {
    return Offset(square, from, to).Within(EmptyBoard::kDrift);
  });
}

// Sorted.
inline std::vector<Square> Waypoints(const EmptyBoard& board, const std::vector<Square>& blocked) {
  std::vector<Square> waypoints;
  for (const Square centre : blocked) {
    for (int64_t x = centre.x - kReach; x <= centre.x + kReach; ++x) {
      for (int64_t y = centre.y - kReach; y <= centre.y + kReach; ++y) {
        if (board.Contains({x, y})) waypoints.push_back({x, y});
      }
    }
  }
  std::sort(waypoints.begin(), waypoints.end());
  waypoints.erase(std::unique(waypoints.begin(), waypoints.end()), waypoints.end());
  return waypoints;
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
