#pragma once

#include <array>
#include <cstddef>

namespace puzzled::internal {

enum class Strategy { kShortcut, kTable, kDenseBfs, kAStar, kBidirectionalBfs, kHashedBfs };

inline constexpr std::array kStrategyNames = {
    "shortcut", "table", "dense-bfs", "a-star", "bidirectional-bfs", "hashed-bfs"};

inline const char* Name(Strategy strategy) { return kStrategyNames[static_cast<size_t>(strategy)]; }

}  // namespace puzzled::internal
