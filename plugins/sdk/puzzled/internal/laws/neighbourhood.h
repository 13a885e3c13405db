#pragma once

#include <array>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

// The states nearest an instance's start, and some that only a player's further moves lead to, by a
// plain breadth-first search that uses no other ability. It is what the abilities are held to.
class Neighbourhood {
 public:
  using Distances = std::unordered_map<StateId, Length>;

  // What a path's length is counted in. For kSteps, every move is taken to cost 1.
  enum Unit { kSteps, kCost };

  explicit Neighbourhood(NumberedGraph& graph);

  // The states whose moves are known, nearest first.
  const std::vector<StateId>& states() const { return states_; }
  bool Contains(StateId state) const { return moves_.contains(state); }
  const std::vector<NumberedGraph::Move>& Moves(StateId state) const { return moves_.at(state); }

  // Up to `count` of the states, evenly spread, with the last among them.
  std::vector<StateId> Sample(size_t count) const;

  // Whether no move leads out of it.
  bool closed() const { return closed_; }

  // The length of the shortest way within it to one of `targets`, for each state that has one. That
  // is at least the true distance, and is just that if it is closed.
  Distances WaysTo(std::span<const StateId> targets, Unit unit) const;

  // Likewise for the goals. It is kNoWay if there is none.
  Length WayToGoal(StateId state, Unit unit) const;

  // The state's true distance to a goal, or kNoWay; nullopt if too little is known to tell.
  std::optional<Length> DistanceToGoal(StateId state) const;

 private:
  void Meet(StateId state);
  void ExpandUpTo(size_t max_states, NumberedGraph& graph);
  void FindWaysToGoals(NumberedGraph& graph);

  std::vector<StateId> met_;  // The states, and then those that their moves lead to.
  std::vector<StateId> states_;
  std::unordered_map<StateId, std::vector<NumberedGraph::Move>> moves_;
  std::unordered_map<StateId, std::vector<Arc>> predecessors_;  // For each that was met.
  bool closed_ = false;
  std::array<Distances, 2> ways_to_goal_;  // By unit.
  std::optional<Length> start_distance_;
};

}  // namespace puzzled::internal
