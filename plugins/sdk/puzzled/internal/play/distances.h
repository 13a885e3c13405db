#pragma once

#include <map>
#include <span>

#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

// As puzzled.v1.Distance.
struct Distance {
  static Distance AtLeast(Steps cost, Budget::Stop stop) { return {{cost, 0}, stop}; }

  // From a search that had this budget.
  static Distance Of(const SearchResult& result, const Budget& budget) {
    return result.proved() ? Distance{result.length()}
                           : AtLeast(budget.lower_bound(), budget.stop());
  }

  bool known() const { return stop == Budget::Stop::kNone; }
  bool is_dead_end() const { return length == kNoWay; }

  Length length = kNoWay;  // If it is not known, the cost is a lower bound.
  Budget::Stop stop = Budget::Stop::kNone;
};

// Finds each state's distance to a goal once, with the searches sharing one budget. That stops only
// if it is cancelled.
class DistanceCache {
 public:
  DistanceCache(NumberedGraph& graph, Budget& budget);

  // Keeps the distance if it takes no search. Do this first, since a search may use all the time.
  void LookUp(StateId state);

  bool Knows(StateId state) const { return known_.contains(state); }

  // With an equal share of the time that is left for `searches`.
  Distance Measure(StateId state, size_t searches = 1, const SearchOptions& options = {});

  // As Measure, and keeps what that search shows of the states after the player's `moves`.
  Distance MeasureWithMoves(StateId state, std::span<const NumberedGraph::Move> moves,
                            BestEffort* best_effort);

 private:
  bool HasTime() const;
  Distance Search(StateId state, size_t searches, const SearchOptions& options,
                  std::optional<Path>& path);

  NumberedGraph& graph_;
  Budget& budget_;
  std::map<StateId, Distance> known_;
};

}  // namespace puzzled::internal
