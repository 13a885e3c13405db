#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/rules/length.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// A move between two states that are known by their ids.
struct Arc {
  Length length() const { return Length::OfMove(cost); }

  StateId to;
  Steps cost;
};

// The moves from some states, kept so that they can be followed again and backwards.
class ArcTable {
 public:
  ArcTable(bool weighted, Budget& budget) : weighted_(weighted), budget_(budget), memory_(budget) {}

  // Give all the moves from a state at once. False if the budget stops.
  bool Add(StateId from, std::span<const Arc> arcs);

  // The states whose moves it has, in the order that they came.
  std::span<const StateId> expanded() const { return expanded_; }

  // No state so far has an id as high as this.
  size_t end_of_ids() const { return end_of_ids_; }

  // Calls `visit(arc)` for the moves from expanded()[index].
  void ForEachArc(size_t index, auto visit) const { forwards_.ForEach(index, visit); }

  // Indexes the arcs by where they lead, for ForEachArcInto. False if the budget stops.
  bool Reverse();

  // Calls `visit(arc)` with each arc into the state, turned round.
  void ForEachArcInto(StateId state, auto visit) const { backwards_.ForEach(state, visit); }

 private:
  // Lists of arcs, end to end.
  struct Lists {
    void ForEach(size_t list, auto visit) const {
      const size_t end = ends[list];
      for (size_t arc = list == 0 ? 0 : ends[list - 1]; arc < end; ++arc) {
        visit(Arc{states[arc], costs.empty() ? 1 : costs[arc]});
      }
    }

    std::vector<size_t> ends;
    std::vector<StateId> states;
    std::vector<Steps> costs;  // Only if it is weighted.
  };

  const bool weighted_;
  Budget& budget_;
  Reservation memory_;
  size_t end_of_ids_ = 1;
  std::vector<StateId> expanded_;
  Lists forwards_;   // One for each of those.
  Lists backwards_;  // One for each id.
};

}  // namespace puzzled::internal
