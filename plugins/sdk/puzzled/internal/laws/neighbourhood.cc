#include "puzzled/internal/laws/neighbourhood.h"

#include <algorithm>
#include <queue>

namespace puzzled::internal {

Neighbourhood::Neighbourhood(NumberedGraph& graph) {
  constexpr size_t kMaxStates = 2000;
  Meet(NumberedGraph::kStart);
  ExpandUpTo(kMaxStates, graph);
  FindWaysToGoals(graph);
  // The search went by layers, so any way that it has found from the start has the fewest moves.
  const Length way = WayToGoal(NumberedGraph::kStart, kCost);
  if (closed_ || (way != kNoWay && !graph.weighted())) start_distance_ = way;
  if (!closed_) return;

  for (size_t at = 0; at < states_.size() && closed_; ++at) {
    for (const NumberedGraph::Move& move : graph.PlayerMoves(states_[at])) Meet(move.to);
    ExpandUpTo(2 * kMaxStates, graph);
  }
  FindWaysToGoals(graph);
}

void Neighbourhood::Meet(StateId state) {
  if (predecessors_.try_emplace(state).second) met_.push_back(state);
}

void Neighbourhood::ExpandUpTo(size_t max_states, NumberedGraph& graph) {
  while (states_.size() < std::min(met_.size(), max_states)) {
    const StateId state = met_[states_.size()];
    states_.push_back(state);
    moves_[state] = graph.Moves(state);
    for (const NumberedGraph::Move& move : moves_[state]) {
      Meet(move.to);
      predecessors_[move.to].push_back({state, move.cost});
    }
  }
  closed_ = states_.size() == met_.size();
}

void Neighbourhood::FindWaysToGoals(NumberedGraph& graph) {
  std::vector<StateId> goals = met_;
  std::erase_if(goals, [&](StateId state) { return !graph.IsGoal(state); });
  ways_to_goal_[kSteps] = WaysTo(goals, kSteps);
  ways_to_goal_[kCost] = graph.weighted() ? WaysTo(goals, kCost) : ways_to_goal_[kSteps];
}

std::vector<StateId> Neighbourhood::Sample(size_t count) const {
  count = std::min(count, states_.size());
  std::vector<StateId> sample;
  for (size_t part = 1; part <= count; ++part) {
    sample.push_back(states_[part * states_.size() / count - 1]);
  }
  return sample;
}

Neighbourhood::Distances Neighbourhood::WaysTo(std::span<const StateId> targets, Unit unit) const {
  using Entry = std::pair<Length, StateId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (const StateId target : targets) queue.emplace(Length(), target);
  Distances ways;
  while (!queue.empty()) {
    const auto [way, state] = queue.top();
    queue.pop();
    if (!ways.emplace(state, way).second) continue;
    for (const Arc back : predecessors_.at(state)) {
      if (ways.contains(back.to)) continue;
      queue.emplace(way + Length::OfMove(unit == kCost ? back.cost : 1), back.to);
    }
  }
  return ways;
}

Length Neighbourhood::WayToGoal(StateId state, Unit unit) const {
  const auto found = ways_to_goal_[unit].find(state);
  return found != ways_to_goal_[unit].end() ? found->second : kNoWay;
}

std::optional<Length> Neighbourhood::DistanceToGoal(StateId state) const {
  if (state == NumberedGraph::kStart) return start_distance_;
  if (!closed_ || !Contains(state)) return std::nullopt;
  return WayToGoal(state, kCost);
}

}  // namespace puzzled::internal
