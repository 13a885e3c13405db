#include "puzzled/internal/generate/layer.h"

#include <algorithm>

#include "puzzled/internal/count/whole_graph.h"

namespace puzzled::internal {
namespace {

Layer Spread(const std::vector<StateId>& seeds, const Subgraph::ListArcs& list_arcs,
             const LevelFilter& filter, size_t most_states, Budget& budget) {
  constexpr size_t kMostFarthest = 4096;
  NearestFirst search(budget);
  Reservation memory(budget);
  for (const StateId seed : seeds) search.Offer(seed, {});
  Layer layer;
  std::vector<StateId> taken;
  std::vector<Arc> arcs;
  while (const std::optional<StateId> state = search.Take()) {
    const Length length = search.length(*state);
    if (filter.IsPast(length)) continue;
    layer.farthest = length;
    memory.Push(taken, *state);
    layer.states_met = taken.size();
    if (filter.Takes(length)) memory.Push(layer.states, *state);
    if (filter.IsPast(length + Length::OfMove(0))) continue;
    if (taken.size() + search.waiting() > most_states) {
      const auto count = static_cast<std::ptrdiff_t>(std::min(taken.size(), kMostFarthest));
      if (layer.states.empty()) layer.states.assign(taken.end() - count, taken.end());
      return layer;
    }
    arcs.clear();
    list_arcs(*state, arcs);
    for (const Arc arc : arcs) search.Offer(arc.to, length + arc.length());
  }
  layer.complete = true;
  return layer;
}

// A move and its reverse need not cost the same.
void ListArcsInto(NumberedGraph& graph, StateId state, std::vector<Arc>& arcs) {
  const std::vector<StateId> predecessors = graph.Predecessors(state).value();
  std::vector<Arc> onwards;
  for (const StateId previous : predecessors) {
    onwards.clear();
    if (graph.weighted()) {
      graph.ListArcs(previous, onwards);
    } else {
      onwards.push_back({state, 1});
    }
    for (const Arc arc : onwards) {
      if (arc.to == state) arcs.push_back({previous, arc.cost});
    }
  }
}

}  // namespace

Layer LayerFromStart(NumberedGraph& graph, const LevelFilter& filter, size_t most_states,
                     Budget& budget) {
  const auto list_arcs = [&](StateId from, std::vector<Arc>& arcs) { graph.ListArcs(from, arcs); };
  return Spread({NumberedGraph::kStart}, list_arcs, filter, most_states, budget);
}

Layer LayerToGoal(NumberedGraph& graph, const LevelFilter& filter, size_t most_states,
                  Budget& budget) {
  if (const std::optional<std::vector<StateId>> goals = graph.Goals()) {
    const auto list_arcs = [&](StateId to, std::vector<Arc>& arcs) {
      ListArcsInto(graph, to, arcs);
    };
    return Spread(*goals, list_arcs, filter, most_states, budget);
  }
  const WholeGraph whole(graph, most_states, budget);
  Layer layer = {.complete = whole.complete(), .states_met = whole.states().size()};
  if (!layer.complete) return layer;
  for (const StateId state : whole.states()) {
    const Length length = whole.ToGoal(state);
    if (length == kNoWay) continue;
    if (layer.farthest == kNoWay || length > layer.farthest) layer.farthest = length;
    if (filter.Takes(length)) layer.states.push_back(state);
  }
  return layer;
}

}  // namespace puzzled::internal
