// What to play next.

#pragma once

#include <vector>

#include "puzzled/internal/play/distances.h"

namespace puzzled::internal {

struct LegalMove {
  NumberedGraph::Move move;
  Distance remaining;
};

struct Hint {
  Distance remaining;
  std::vector<LegalMove> moves;  // Best first.
};

// The searches share the budget, which stops only if it is cancelled. `best_effort` may be null.
Hint MakeHint(NumberedGraph& graph, StateId state, BestEffort* best_effort, Budget& budget);

}  // namespace puzzled::internal
