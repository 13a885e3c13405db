// The states of an instance at a given distance, by breadth-first search over a bounded number of
// them.

#pragma once

#include <optional>
#include <vector>

#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

struct Layer {
  // If the search was complete, every state at the distance wanted; otherwise some at a lesser one.
  std::vector<StateId> states;
  bool complete = false;
};

// With no `steps`, these give the states at every distance above 0. The result means nothing if the
// budget stops.
Layer LayerFromStart(NumberedGraph& graph, std::optional<Steps> steps, size_t most_states,
                     Budget& budget);

// A puzzle that cannot be searched backwards gives only states that its start can reach, and none
// unless the search is complete.
Layer LayerToGoal(NumberedGraph& graph, std::optional<Steps> steps, size_t most_states,
                  Budget& budget);

}  // namespace puzzled::internal
