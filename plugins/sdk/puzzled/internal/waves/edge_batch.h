#pragma once

#include <vector>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/rules/puzzle_graph.h"

namespace puzzled::internal {

// Holds back a state's edges while the memory that their look-ups need is fetched, so that a
// best-first search waits for it once and not for each.
template <typename State>
class EdgeBatch {
 public:
  // Calls `visit(edge)` for each of the graph's long edges from `from`, in order.
  void ForEachLongEdge(const auto& graph, const State& from, const auto& map, Budget& budget,
                       auto visit) {
    constexpr size_t kMaxHeld = 64;
    const auto wanted = [&] { return budget.Tick(); };
    const bool holds_back = map.outgrows_cache();
    graph.ForEachLongEdge(from, wanted, [&](Edge<State> edge) {
      if (!holds_back) return visit(edge);
      map.Prefetch(edge.to);
      held_.push_back({edge.to, edge.move, edge.cost, edge.steps});
      if (held_.size() == kMaxHeld) Release(map, visit);
    });
    Release(map, visit);
  }

 private:
  struct HeldEdge {
    State to;
    MoveIndex move;
    Steps cost;
    Steps steps;
  };

  void Release(const auto& map, auto& visit) {
    for (const HeldEdge& edge : held_) map.PrefetchEntry(edge.to);
    for (const HeldEdge& edge : held_) {
      visit(Edge<State>{edge.to, edge.move, edge.cost, edge.steps});
    }
    held_.clear();
  }

  std::vector<HeldEdge> held_;
};

}  // namespace puzzled::internal
