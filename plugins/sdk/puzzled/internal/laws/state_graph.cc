#include "puzzled/internal/laws/state_graph.h"

namespace puzzled::internal {

StateGraph::StateGraph(Model& model) {
  constexpr size_t kMostStates = 2000;
  std::vector<StateId> found = {model.Start()};
  depths_[found[0]] = 0;
  std::unordered_map<StateId, std::vector<StateId>> predecessors;
  while (states_.size() < found.size() && states_.size() < kMostStates) {
    const StateId state = states_.emplace_back(found[states_.size()]);
    for (const Model::Move& move : moves_[state] = model.Moves(state)) {
      predecessors[move.to].push_back(state);
      if (depths_.emplace(move.to, depths_[state] + 1).second) found.push_back(move.to);
    }
  }

  std::vector<StateId> queue;
  for (const StateId state : found) {
    if (model.IsGoal(state)) ways_to_goal_[queue.emplace_back(state)] = 0;
  }
  for (size_t at = 0; at < queue.size(); ++at) {
    const Steps steps = ways_to_goal_[queue[at]] + 1;
    for (const StateId previous : predecessors[queue[at]]) {
      if (ways_to_goal_.emplace(previous, steps).second) queue.push_back(previous);
    }
  }
  start_distance_ = WayToGoal(found[0]);
  if (!start_distance_ && states_.size() == found.size()) start_distance_ = kNoPath;
}

std::optional<Steps> StateGraph::WayToGoal(StateId state) const {
  const auto found = ways_to_goal_.find(state);
  if (found == ways_to_goal_.end()) return std::nullopt;
  return found->second;
}

}  // namespace puzzled::internal
