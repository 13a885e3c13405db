#pragma once

#include <optional>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

// As puzzled.v1.Distance.
struct Distance {
  static Distance AtLeast(Steps cost, Budget::Stop stop) { return {{cost, 0}, stop}; }

  // From a search that had this budget.
  static Distance Of(const SearchResult& result, const Budget& budget) {
    return result.proved() ? Distance{result.length()}
                           : AtLeast(budget.proof().lower_bound, budget.stop());
  }

  bool known() const { return stop == Budget::Stop::kNone; }
  bool is_dead_end() const { return length == kNoWay; }

  Length length = kNoWay;  // If it is not known, the cost is a lower bound.
  Budget::Stop stop = Budget::Stop::kNone;
};

// Which moves a hint is to rate.
enum class Rating { kEveryMove, kBestMove };

// Finds the distance to a goal once for each class of states, with the searches sharing one budget.
// That stops only if it is cancelled.
class DistanceCache {
 public:
  DistanceCache(NumberedGraph& graph, Budget& budget);

  // Keeps the distance if it takes no search. Do this first, since a search may use all the time.
  // A goal is known by the rules alone, whatever a shortcut or a bound may say.
  void LookUp(StateId state);

  bool Knows(StateId state) const { return known_.contains(KeyOf(state)); }

  // What has been found. If `at_hand` is the search that is running, that has a say too.
  Distance SoFar(StateId state, const Progress& at_hand) const;

  // With an equal share of the time that is left for `searches`.
  Distance Measure(StateId state, size_t searches = 1, const SearchOptions& options = {});

  // As Measure, and keeps what that search shows of the states after the player's `moves`. That is
  // at least one best move, and with Rating::kBestMove it takes no longer than a solve.
  Distance MeasureWithMoves(StateId state, std::span<const NumberedGraph::Move> moves,
                            Rating rating, BestEffort* best_effort);

  // Measures all those `moves` by one search of what lies round `state`, as far as `time` allows.
  // Returns how many it has settled.
  size_t MapEveryMove(StateId state, std::span<const NumberedGraph::Move> moves,
                      Budget::Clock::duration time);

  bool HasTime() const;

 private:
  StateId KeyOf(StateId state) const;
  size_t Keep(std::span<const NumberedGraph::Move> moves, const MoveDistances& after);
  Distance Search(StateId state, size_t searches, const SearchOptions& options,
                  std::optional<Path>& path);

  NumberedGraph& graph_;
  Budget& budget_;
  absl::flat_hash_map<StateId, Distance> known_;  // By key.
  mutable absl::flat_hash_map<StateId, StateId> keys_;
  std::optional<StateId> searching_;
};

}  // namespace puzzled::internal
