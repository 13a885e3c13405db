#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "puzzled/internal/solver/model.h"

namespace puzzled::internal {

// The states nearest an instance's start, by a plain breadth-first search that uses none of the
// puzzle's abilities. It is what the abilities are held to.
class StateGraph {
 public:
  explicit StateGraph(Model& model);

  // The states whose moves are known, nearest first.
  const std::vector<StateId>& states() const { return states_; }
  const std::vector<Model::Move>& Moves(StateId state) const { return moves_.at(state); }

  Steps DistanceFromStart(StateId state) const { return depths_.at(state); }

  // The length of the shortest way to a goal within this graph, so at least the true distance.
  std::optional<Steps> WayToGoal(StateId state) const;

  // The start's true distance, or kNoPath; nullopt if the search stopped too soon to tell.
  std::optional<Steps> StartDistance() const { return start_distance_; }

 private:
  std::vector<StateId> states_;
  std::unordered_map<StateId, std::vector<Model::Move>> moves_;
  std::unordered_map<StateId, Steps> depths_;
  std::unordered_map<StateId, Steps> ways_to_goal_;
  std::optional<Steps> start_distance_;
};

}  // namespace puzzled::internal
