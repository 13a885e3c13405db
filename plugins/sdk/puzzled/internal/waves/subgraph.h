#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "puzzled/internal/waves/arc_table.h"
#include "puzzled/internal/waves/best_first_wave.h"

namespace puzzled::internal {

// A part of a graph that grows outwards from state 0, nearest first, and keeps its arcs. That lets
// it answer what a search cannot: how many ways there are, and how far every state is from a goal.
// Once the budget has stopped, it cannot grow again.
class Subgraph : public ArcTable {
 public:
  static constexpr StateId kRoot = 0;

  // Appends the moves from a state.
  using ListArcs = std::function<void(StateId from, std::vector<Arc>& arcs)>;

  Subgraph(ListArcs list_arcs, bool weighted, Budget& budget);

  // The nearest state that has not been taken. The caller may then expand it, or leave it.
  std::optional<StateId> Take() { return from_root_.Take(); }
  void Expand(StateId state);

  // Takes and expands every state. False if there are over `max_states`, or if the budget stops.
  bool ExpandAll(size_t max_states);

  size_t waiting() const { return from_root_.queue().size(); }
  Length FromRoot(StateId state) const { return from_root_.length(state); }

  // Whether the arc lies on a best way from the root to where it leads.
  bool IsTight(StateId from, Arc arc) const {
    return FromRoot(from) + arc.length() == FromRoot(arc.to);
  }

  // Runs `back` along the arcs in reverse, from the states that it has been offered. Its lengths
  // are then those of the best ways to them within this subgraph, unless the budget stops.
  void SearchBackwards(WaveOfIds& back);

 private:
  const ListArcs list_arcs_;
  Budget& budget_;
  WaveOfIds from_root_;
  std::vector<Arc> listed_;
};

}  // namespace puzzled::internal
