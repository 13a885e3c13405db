#pragma once

#include <array>
#include <cstddef>

namespace puzzled::internal {

enum class Strategy {
  kShortcut,
  kDistanceTable,
  kArrayBfs,
  kDenseBfs,
  kIdaStar,
  kAStar,
  kBidirectionalBfs,
  kHashedBfs,
};

inline const char* Name(Strategy strategy) {
  constexpr std::array kNames = {"shortcut", "distance-table", "array-bfs",         "dense-bfs",
                                 "ida-star", "a-star",         "bidirectional-bfs", "hashed-bfs"};
  return kNames[static_cast<size_t>(strategy)];
}

// Whether it finds the first shortest path in move order, rather than just a shortest one.
constexpr bool KeepsMoveOrder(Strategy strategy) {
  return strategy != Strategy::kAStar && strategy != Strategy::kDenseBfs;
}

}  // namespace puzzled::internal
