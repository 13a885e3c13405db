#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/waves/nearest_first.h"

namespace puzzled::internal {

// A part of a graph that grows outwards from state 0, nearest first, and keeps its arcs. That lets
// it answer what a search cannot: how many ways there are, and how far every state is from a goal.
// Once the budget has stopped, it cannot grow again.
class Subgraph {
 public:
  static constexpr StateId kRoot = 0;

  // Appends the moves from a state.
  using ListArcs = std::function<void(StateId from, std::vector<Arc>& arcs)>;

  Subgraph(ListArcs list_arcs, bool weighted, Budget& budget);

  // As NearestFirst::Take. The caller may then expand that state, or leave it.
  std::optional<StateId> Take() { return from_root_.Take(); }
  void Expand(StateId state);

  // Takes and expands every state. False if there are over `most_states`, or if the budget stops.
  bool ExpandAll(size_t most_states);

  // The states that have been expanded, in order.
  std::span<const StateId> expanded() const { return expanded_; }

  // No state so far has a number as high as this.
  size_t end_of_ids() const { return end_of_ids_; }

  size_t waiting() const { return from_root_.waiting(); }
  Length FromRoot(StateId state) const { return from_root_.length(state); }

  // Calls `visit(arc)` for the moves from expanded()[index].
  void ForEachArc(size_t index, auto visit) const {
    for (size_t arc = index == 0 ? 0 : arc_ends_[index - 1]; arc < arc_ends_[index]; ++arc) {
      visit(Arc{targets_[arc], weighted_ ? costs_[arc] : 1});
    }
  }

  // Whether the arc lies on a best way from the root to where it leads.
  bool IsTight(StateId from, Arc arc) const {
    return FromRoot(from) + arc.length() == FromRoot(arc.to);
  }

  // Indexes the arcs by where they lead, for ForEachArcInto. False if the budget stops.
  bool Reverse();

  // Calls `visit(arc)` with each arc into the state, turned round.
  void ForEachArcInto(StateId state, auto visit) const {
    for (size_t arc = state == 0 ? 0 : reversed_.ends[state - 1]; arc < reversed_.ends[state];
         ++arc) {
      visit(Arc{reversed_.sources[arc], weighted_ ? reversed_.costs[arc] : 1});
    }
  }

  // Runs `back` along the arcs in reverse, from the states that it has been offered. Its lengths
  // are then those of the best ways to them within this subgraph, unless the budget stops.
  void SearchBackwards(NearestFirst& back);

 private:
  // The arcs again, by where they lead.
  struct Reversed {
    std::vector<size_t> ends;  // By state.
    std::vector<StateId> sources;
    std::vector<Steps> costs;
  };

  const ListArcs list_arcs_;
  const bool weighted_;
  Budget& budget_;
  Reservation memory_;
  NearestFirst from_root_;
  size_t end_of_ids_ = 1;
  std::vector<Arc> listed_;

  std::vector<StateId> expanded_;
  std::vector<size_t> arc_ends_;  // For each of those, in the next two.
  std::vector<StateId> targets_;
  std::vector<Steps> costs_;  // Only if it is weighted.
  Reversed reversed_;
};

}  // namespace puzzled::internal
