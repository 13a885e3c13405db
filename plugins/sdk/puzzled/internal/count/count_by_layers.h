#pragma once

#include "puzzled/internal/count/count.h"
#include "puzzled/internal/store/packed_graph.h"

namespace puzzled::internal {

inline constexpr size_t kMaxFirstMoves = 64;

// Counts in one breadth-first search, in which each state hands its number of ways on to the next
// layer. It keeps no moves, and the numbers of only two layers. The nearest goal is `steps` from
// the start, which has no more than kMaxFirstMoves.
SolutionCount CountByLayers(const PackedGraph& graph, Steps steps, Budget& budget);

}  // namespace puzzled::internal
