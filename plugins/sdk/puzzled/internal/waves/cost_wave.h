// One direction of a search by cost, over states that are hashed or ranked.

#pragma once

#include <optional>
#include <vector>

#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/waves/cost_queue.h"

namespace puzzled::internal {

// The best way to a state that is known so far. Its length is kept with every bit inverted, so that
// fresh memory reads as no way at all, and a comparison takes one branch.
class BestWay {
 public:
  BestWay() = default;
  BestWay(Length length, StateId parent)
      : cost_(~length.cost), steps_(~static_cast<uint32_t>(length.steps)), parent_(parent) {}

  Length length() const { return steps_ == 0 ? kNoWay : Length{~cost_, ~steps_}; }
  StateId parent() const { return parent_; }
  bool IsBetterThan(const BestWay& other) const { return Merit() > other.Merit(); }

 private:
  __uint128_t Merit() const { return __uint128_t{static_cast<uint64_t>(cost_)} << 64 | steps_; }

  Steps cost_;
  uint32_t steps_;
  StateId parent_;
};

// As a StateMap of BestWay, but a state's id is its rank.
template <HasRanks P>
class RankMap {
 public:
  RankMap(const PuzzleGraph<P>& graph, Budget& budget)
      : ranks_(graph.ranks()), ways_(ranks_.count(), budget) {}

  std::optional<StateId> Intern(const StateOf<P>& state) const { return ranks_.OfReachable(state); }
  StateOf<P> state(StateId id) const { return ranks_.Unrank(id); }
  BestWay& label(StateId id) { return ways_[id]; }

 private:
  const Ranks<P> ranks_;
  ZeroedArray<BestWay> ways_;
};

// It refers to the map, which holds what it learns.
template <typename Map, typename Queue = CostQueue>
class CostWave {
 public:
  CostWave(Map& map, Budget& budget) : map_(map), queue_(budget) {}

  Length length(StateId id) const { return map_.label(id).length(); }
  size_t waiting() const { return queue_.size(); }
  Steps estimate() const { return queue_.estimate(); }

  // Records a way to the state, if it is the best yet, and then returns the state's id.
  std::optional<StateId> Improve(const auto& state, Length length, StateId parent) {
    const std::optional<StateId> id = map_.Intern(state);
    if (!id) return std::nullopt;
    const BestWay way(length, parent);
    if (!way.IsBetterThan(map_.label(*id))) return std::nullopt;
    map_.label(*id) = way;
    return id;
  }

  // Has Next return a state that was just improved.
  void Enqueue(StateId id, Length length, Steps estimate) {
    queue_.Push(estimate, {length.cost, static_cast<uint32_t>(length.steps), id});
  }

  // The state to expand next.
  std::optional<StateId> Next() {
    while (const std::optional<CostQueue::Item> item = queue_.Pop()) {
      if (item->length() == length(item->id)) return item->id;
    }
    return std::nullopt;
  }

  // The states from this one back to where the wave began.
  std::vector<StateId> WayBack(StateId id) const {
    std::vector<StateId> way = {id};
    while (length(way.back()).steps > 0) way.push_back(map_.label(way.back()).parent());
    return way;
  }

 private:
  Map& map_;
  Queue queue_;
};

}  // namespace puzzled::internal
