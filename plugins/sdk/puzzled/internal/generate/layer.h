// The states of an instance at the distances that are wanted, by a search over a bounded number of
// them.

#pragma once

#include <vector>

#include "puzzled/internal/generate/level_filter.h"
#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

struct Layer {
  // If the search was complete, every state at such a distance. Otherwise they are some of those,
  // or if it met none, some of the farthest that it did meet.
  std::vector<StateId> states = {};
  bool complete = false;
  // The search was forwards, and was cut short. These states have a way to a goal of the length
  // that is wanted, but may have a shorter one too.
  bool is_guess = false;
  size_t states_met = 0;
  // Of the states met, leaving out any whose best way is not unique as it must be.
  Length farthest = kNoWay;
};

// The result means nothing if the budget stops.
Layer LayerFromStart(NumberedGraph& graph, const LevelFilter& filter, size_t max_states,
                     Budget& budget);

// A puzzle that cannot be searched backwards gives only states that its start can reach. If there
// are too many of those, it gives none, unless it `may_guess`.
Layer LayerToGoal(NumberedGraph& graph, const LevelFilter& filter, size_t max_states,
                  bool may_guess, Budget& budget);

}  // namespace puzzled::internal
