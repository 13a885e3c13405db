#pragma once

#include "puzzled/internal/solver/numbered_graph.h"
#include "puzzled/internal/waves/subgraph.h"

namespace puzzled::internal {

// Every state that the start reaches, passing through goals, and its distance to the nearest goal.
// It needs no ability of the puzzle, and keeps every move in memory.
class WholeGraph {
 public:
  WholeGraph(NumberedGraph& graph, size_t most_states, Budget& budget);

  // False if there are over `most_states`, or if the budget has stopped. Then only some of the
  // states are known, and no distance.
  bool complete() const { return complete_; }

  std::span<const StateId> states() const { return subgraph_.expanded(); }
  Length ToGoal(StateId state) const { return to_goal_.length(state); }

 private:
  Subgraph subgraph_;
  NearestFirst to_goal_;
  bool complete_ = false;
};

}  // namespace puzzled::internal
