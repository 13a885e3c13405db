#include "puzzled/internal/count/whole_graph.h"

namespace puzzled::internal {

WholeGraph::WholeGraph(NumberedGraph& graph, size_t most_states, Budget& budget)
    : subgraph_([&graph](StateId from, std::vector<Arc>& arcs) { graph.ListArcs(from, arcs); },
                graph.weighted(), budget),
      to_goal_(budget) {
  if (!subgraph_.ExpandAll(most_states)) return;
  for (const StateId state : states()) {
    if (!budget.Tick()) return;
    if (graph.IsGoal(state)) to_goal_.Offer(state, {});
  }
  subgraph_.SearchBackwards(to_goal_);
  complete_ = !budget.stopped();
}

}  // namespace puzzled::internal
