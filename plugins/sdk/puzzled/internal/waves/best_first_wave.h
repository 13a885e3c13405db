#pragma once

#include <optional>
#include <type_traits>
#include <vector>

#include "puzzled/internal/waves/cost_queue.h"
#include "puzzled/internal/waves/ways.h"

namespace puzzled::internal {

// The order in which every best-first search takes its states. The caller offers some to begin
// with, and then the neighbours of each that it takes. A state that is offered again by a better
// way is taken again, so a heuristic need not be consistent.
//
// `Ways` is one of ways.h, and `Queue` is CostQueue or OpenList. With no room, the budget stops.
template <typename Ways, typename Queue>
class BestFirstWave {
 public:
  explicit BestFirstWave(Budget& budget, const auto&... for_ways)
      : budget_(budget), ways_(for_ways..., budget), queue_(budget) {}

  const Ways& ways() const { return ways_; }
  const Queue& queue() const { return queue_; }

  // That of the best way that has been offered, or kNoWay.
  Length length(StateId id) const { return ways_.label(id).length(); }

  // Records a way to the state, if it is the best yet, and then returns the state's id.
  std::optional<StateId> Improve(const auto& state, Length length, StateId parent) {
    const std::optional<StateId> id = ways_.Intern(state);
    if (!id) return std::nullopt;
    auto& known = ways_.label(*id);
    const std::remove_cvref_t<decltype(known)> way(length, parent);
    if (!way.IsBetterThan(known)) return std::nullopt;
    known = way;
    return id;
  }

  // Has Take return a state that was just improved. `estimate` is of a whole solution through it.
  void Enqueue(StateId id, Length length, StateId parent, Length estimate) {
    queue_.Push(estimate, length, id, parent);
  }

  // Both of those, for a search with no heuristic. Returns whether the way is the best yet.
  bool Offer(const auto& state, Length length, StateId parent = 0) {
    const std::optional<StateId> id = Improve(state, length, parent);
    if (id) Enqueue(*id, length, parent, length);
    return id.has_value();
  }

  // The state with the least estimate. Nullopt if there is none, or if the budget stops.
  std::optional<StateId> Take() {
    while (budget_.Tick()) {
      const auto item = queue_.Pop();
      if (!item) break;
      if (item->IsFor(ways_.label(item->id))) return item->id;
    }
    return std::nullopt;
  }

  // The states from this one back to where the wave began.
  std::vector<StateId> WayBack(StateId id) const {
    std::vector<StateId> way = {id};
    while (length(way.back()).steps > 0) way.push_back(ways_.label(way.back()).parent());
    return way;
  }

 private:
  Budget& budget_;
  Ways ways_;
  Queue queue_;
};

// Dijkstra's order, for states that are known by their ids.
using WaveOfIds = BestFirstWave<WaysById, CostQueue>;

}  // namespace puzzled::internal
