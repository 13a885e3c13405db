#include "puzzled/internal/laws/neighbourhood.h"

#include <algorithm>

namespace puzzled::internal {

Neighbourhood::Neighbourhood(NumberedGraph& graph) {
  constexpr size_t kMostStates = 2000;
  Meet(NumberedGraph::kStart);
  ExpandUpTo(kMostStates, graph);
  FindWaysToGoals(graph);
  // The search went by layers, so any way that it has found from the start is a shortest one.
  start_distance_ = WayToGoal(NumberedGraph::kStart);
  if (!closed_) return;
  start_distance_ = start_distance_.value_or(kNoPath);

  for (size_t at = 0; at < states_.size() && closed_; ++at) {
    for (const NumberedGraph::Move& move : graph.PlayerMoves(states_[at])) Meet(move.to);
    ExpandUpTo(2 * kMostStates, graph);
  }
  FindWaysToGoals(graph);
}

void Neighbourhood::Meet(StateId state) {
  if (predecessors_.try_emplace(state).second) met_.push_back(state);
}

void Neighbourhood::ExpandUpTo(size_t most_states, NumberedGraph& graph) {
  while (states_.size() < std::min(met_.size(), most_states)) {
    const StateId state = met_[states_.size()];
    states_.push_back(state);
    moves_[state] = graph.Moves(state);
    for (const NumberedGraph::Move& move : moves_[state]) {
      Meet(move.to);
      predecessors_[move.to].push_back(state);
    }
  }
  closed_ = states_.size() == met_.size();
}

void Neighbourhood::FindWaysToGoals(NumberedGraph& graph) {
  std::vector<StateId> goals = met_;
  std::erase_if(goals, [&](StateId state) { return !graph.IsGoal(state); });
  ways_to_goal_ = WaysTo(goals);
}

std::vector<StateId> Neighbourhood::Sample(size_t count) const {
  count = std::min(count, states_.size());
  std::vector<StateId> sample;
  for (size_t part = 1; part <= count; ++part) {
    sample.push_back(states_[part * states_.size() / count - 1]);
  }
  return sample;
}

Neighbourhood::Distances Neighbourhood::WaysTo(std::span<const StateId> targets) const {
  Distances ways;
  std::vector<StateId> queue(targets.begin(), targets.end());
  for (const StateId target : targets) ways[target] = 0;
  for (size_t at = 0; at < queue.size(); ++at) {
    const Steps steps = ways[queue[at]] + 1;
    for (const StateId previous : predecessors_.at(queue[at])) {
      if (ways.emplace(previous, steps).second) queue.push_back(previous);
    }
  }
  return ways;
}

std::optional<Steps> Neighbourhood::WayToGoal(StateId state) const {
  const auto found = ways_to_goal_.find(state);
  if (found == ways_to_goal_.end()) return std::nullopt;
  return found->second;
}

std::optional<Steps> Neighbourhood::DistanceToGoal(StateId state) const {
  if (state == NumberedGraph::kStart) return start_distance_;
  if (!closed_ || !Contains(state)) return std::nullopt;
  return WayToGoal(state).value_or(kNoPath);
}

}  // namespace puzzled::internal
