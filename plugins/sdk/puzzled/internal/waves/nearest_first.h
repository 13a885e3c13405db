#pragma once

#include <optional>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/waves/cost_queue.h"

namespace puzzled::internal {

// A move between two states that are known by their numbers.
struct Arc {
  Length length() const { return Length::OfMove(cost); }

  StateId to;
  Steps cost;
};

// The order of Dijkstra's algorithm, for states that are known by their numbers. The caller offers
// some states to begin with, and then the neighbours of each state that it takes.
class NearestFirst {
 public:
  explicit NearestFirst(Budget& budget) : budget_(budget), memory_(budget), queue_(budget) {}

  // The best that has been offered, or kNoWay. It is final once the state has been taken.
  Length length(StateId state) const { return state < lengths_.size() ? lengths_[state] : kNoWay; }

  size_t waiting() const { return queue_.size(); }

  // With no room, the budget stops.
  void Offer(StateId state, Length way) {
    if (length(state) <= way) return;
    if (state >= lengths_.size()) {
      if (!memory_.Reserve(lengths_, size_t{state} + 1)) return;
      lengths_.resize(size_t{state} + 1, kNoWay);
    }
    lengths_[state] = way;
    queue_.Push(way.cost, {way.cost, static_cast<uint32_t>(way.steps), state});
  }

  // The nearest state that has not been taken. Nullopt if there is none, or if the budget stops.
  std::optional<StateId> Take() {
    while (budget_.Tick()) {
      const std::optional<CostQueue::Item> item = queue_.Pop();
      if (!item) break;
      if (item->length() == lengths_[item->id]) return item->id;
    }
    return std::nullopt;
  }

 private:
  Budget& budget_;
  Reservation memory_;
  CostQueue queue_;
  std::vector<Length> lengths_;
};

}  // namespace puzzled::internal
