#pragma once

#include <array>
#include <cstddef>

namespace puzzled::internal {

enum class Strategy { kShortcut, kTable, kDenseBfs, kAStar, kBidirectionalBfs, kHashedBfs };

inline constexpr std::array kStrategyNames = {
    "shortcut", "table", "dense-bfs", "a-star", "bidirectional-bfs", "hashed-bfs"};

// Whether it finds the first shortest path in move order, rather than just a shortest one.
constexpr bool KeepsMoveOrder(Strategy strategy) { return strategy != Strategy::kAStar; }

inline const char* Name(Strategy strategy) { return kStrategyNames[static_cast<size_t>(strategy)]; }

}  // namespace puzzled::internal
