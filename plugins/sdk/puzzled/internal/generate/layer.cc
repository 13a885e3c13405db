#include "puzzled/internal/generate/layer.h"

#include <functional>
#include <utility>

namespace puzzled::internal {
namespace {

using Neighbours = std::function<std::vector<StateId>(StateId state)>;

Layer Spread(const std::vector<StateId>& seeds, const Neighbours& neighbours,
             std::optional<Steps> steps, size_t most_states, Budget& budget) {
  Reservation memory(budget);
  std::vector<bool> seen;
  std::vector<StateId> found;
  const auto visit = [&](StateId state) {
    if (state >= seen.size()) seen.resize(2 * size_t{state} + 1);
    if (!seen[state] && memory.Grow(3 * sizeof state)) found.push_back(state);
    seen[state] = true;
  };
  for (const StateId seed : seeds) visit(seed);
  const auto seed_count = std::ssize(found);
  auto begin = std::ptrdiff_t{0};
  for (Steps depth = 0; depth != steps && begin < std::ssize(found); ++depth) {
    const auto end = std::ssize(found);
    for (auto at = begin; at < end; ++at) {
      if (found.size() > most_states || !budget.Tick()) {
        return {{found.begin() + begin, found.begin() + end}, false};
      }
      for (const StateId next : neighbours(found[at])) visit(next);
    }
    begin = end;
  }
  return {{found.begin() + (steps ? begin : seed_count), found.end()}, true};
}

}  // namespace

Layer LayerFromStart(NumberedGraph& graph, std::optional<Steps> steps, size_t most_states,
                     Budget& budget) {
  return Spread(
      {NumberedGraph::kStart}, [&](StateId state) { return graph.Successors(state); }, steps,
      most_states, budget);
}

Layer LayerToGoal(NumberedGraph& graph, std::optional<Steps> steps, size_t most_states,
                  Budget& budget) {
  if (const std::optional<std::vector<StateId>> goals = graph.Goals()) {
    return Spread(
        *goals, [&](StateId state) { return *graph.Predecessors(state); }, steps, most_states,
        budget);
  }
  constexpr size_t kBytesForEachState = 96;
  // Map all that the start reaches, turning the moves round.
  Reservation memory(budget);
  std::vector<std::vector<StateId>> predecessors(1);
  std::vector<StateId> goals;
  const auto record = [&](StateId state) {
    if (graph.IsGoal(state)) goals.push_back(state);
    std::vector<StateId> successors = graph.Successors(state);
    if (!memory.Grow(kBytesForEachState + 2 * sizeof state * successors.size())) successors.clear();
    for (const StateId next : successors) {
      if (next >= predecessors.size()) predecessors.resize(next + 1);
      predecessors[next].push_back(state);
    }
    return successors;
  };
  if (!Spread({NumberedGraph::kStart}, record, std::nullopt, most_states, budget).complete)
    return {};
  return Spread(
      goals, [&](StateId state) { return std::move(predecessors[state]); }, steps, most_states,
      budget);
}

}  // namespace puzzled::internal
