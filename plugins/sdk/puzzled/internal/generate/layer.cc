#include "puzzled/internal/generate/layer.h"

#include <algorithm>
#include <limits>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/waves/subgraph.h"

namespace puzzled::internal {
namespace {

// Which states a search has reached by more than one best way.
class Ties {
 public:
  bool Has(StateId state) const { return state < tied_.size() && tied_[state]; }

  // Call it before the search is offered the arc's end.
  void Follow(const WaveOfIds& search, StateId from, Arc arc) {
    const Length way = search.length(from) + arc.length();
    if (way > search.length(arc.to)) return;
    if (arc.to >= tied_.size()) tied_.resize(2 * size_t{arc.to} + 1);
    tied_[arc.to] = Has(from) || way == search.length(arc.to);
  }

 private:
  std::vector<bool> tied_;
};

Layer Spread(const std::vector<StateId>& seeds, const Subgraph::ListArcs& list_arcs,
             const LevelFilter& filter, size_t max_states, Budget& budget) {
  constexpr size_t kMaxFarthest = 4096;
  WaveOfIds search(budget);
  Reservation memory(budget);
  for (const StateId seed : seeds) search.Offer(seed, {});
  Layer layer;
  Ties ties;
  std::vector<StateId> taken;
  std::vector<Arc> arcs;
  while (const std::optional<StateId> state = search.Take()) {
    const Length length = search.length(*state);
    if (filter.IsPast(length)) continue;
    if (!ties.Has(*state)) layer.farthest = length;
    memory.Push(taken, *state);
    layer.states_met = taken.size();
    if (filter.Takes(length) && !ties.Has(*state)) memory.Push(layer.states, *state);
    if (filter.IsPast(length + Length::OfMove(0))) continue;
    if (taken.size() + search.queue().size() > max_states) {
      const auto count = static_cast<std::ptrdiff_t>(std::min(taken.size(), kMaxFarthest));
      if (layer.states.empty()) layer.states.assign(taken.end() - count, taken.end());
      return layer;
    }
    arcs.clear();
    list_arcs(*state, arcs);
    for (const Arc arc : arcs) {
      if (filter.unique) ties.Follow(search, *state, arc);
      search.Offer(arc.to, length + arc.length());
    }
  }
  layer.complete = true;
  return layer;
}

// A move and its reverse need not cost the same, and a predecessor may be listed more often than it
// has moves. So where either matters, the moves themselves are asked.
void ListArcsInto(NumberedGraph& graph, const LevelFilter& filter, StateId state,
                  std::vector<Arc>& arcs) {
  std::vector<StateId> predecessors = graph.Predecessors(state).value();
  if (!graph.weighted() && !filter.unique) {
    for (const StateId previous : predecessors) arcs.push_back({previous, 1});
    return;
  }
  std::sort(predecessors.begin(), predecessors.end());
  predecessors.erase(std::unique(predecessors.begin(), predecessors.end()), predecessors.end());
  std::vector<Arc> onwards;
  for (const StateId previous : predecessors) {
    onwards.clear();
    graph.ListArcs(previous, onwards);
    for (const Arc arc : onwards) {
      if (arc.to == state) arcs.push_back({previous, arc.cost});
    }
  }
}

}  // namespace

Layer LayerFromStart(NumberedGraph& graph, const LevelFilter& filter, size_t max_states,
                     Budget& budget) {
  const auto list_arcs = [&](StateId from, std::vector<Arc>& arcs) { graph.ListArcs(from, arcs); };
  return Spread({NumberedGraph::kStart}, list_arcs, filter, max_states, budget);
}

Layer LayerToGoal(NumberedGraph& graph, const LevelFilter& filter, size_t max_states,
                  bool may_guess, Budget& budget) {
  if (const std::optional<std::vector<StateId>> goals = graph.Goals()) {
    const auto list_arcs = [&](StateId to, std::vector<Arc>& arcs) {
      ListArcsInto(graph, filter, to, arcs);
    };
    return Spread(*goals, list_arcs, filter, max_states, budget);
  }
  Subgraph whole([&](StateId from, std::vector<Arc>& arcs) { graph.ListArcs(from, arcs); },
                 graph.weighted(), budget);
  const bool is_whole = whole.ExpandAll(max_states);
  if ((!is_whole && !may_guess) || !whole.Reverse()) return {};
  std::vector<StateId> goals(whole.expanded().begin(), whole.expanded().end());
  std::erase_if(goals, [&](StateId state) { return !graph.IsGoal(state); });
  const auto list_arcs = [&](StateId to, std::vector<Arc>& arcs) {
    whole.ForEachArcInto(to, [&](Arc arc) { arcs.push_back(arc); });
  };
  Layer layer = Spread(goals, list_arcs, filter, std::numeric_limits<size_t>::max(), budget);
  layer.states_met = whole.expanded().size();
  layer.complete &= is_whole;
  layer.is_guess = !is_whole;
  return layer;
}

}  // namespace puzzled::internal
