// Where a best-first search keeps the best way to each state. A StateMap of Way serves too.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// The best way to a state that is known so far. Its length is kept with every bit inverted, so that
// fresh memory reads as no way at all, and a comparison takes one branch.
template <typename StepCount>
class Way {
 public:
  Way() = default;
  Way(Length length, StateId parent)
      : cost_(~length.cost), steps_(~static_cast<StepCount>(length.steps)), parent_(parent) {}

  Length length() const {
    return steps_ == 0 ? kNoWay : Length{~cost_, static_cast<Steps>(~steps_)};
  }
  StateId parent() const { return parent_; }
  bool IsBetterThan(const Way& other) const { return Merit() > other.Merit(); }

 private:
  __uint128_t Merit() const { return __uint128_t{static_cast<uint64_t>(cost_)} << 64 | steps_; }

  Steps cost_;
  StepCount steps_;
  StateId parent_;
};

// A way of single moves passes each state once, so it has no more steps than there are ids.
using WayByMoves = Way<StateId>;
using WayByLeaps = Way<uint64_t>;

// A state's id is its rank.
template <HasRanks P>
class WaysByRank {
 public:
  WaysByRank(const PuzzleGraph<P>& graph, Budget& budget)
      : ranks_(graph.ranks()), ways_(ranks_.count(), budget) {}

  std::optional<StateId> Intern(const StateOf<P>& state) const { return ranks_.OfReachable(state); }
  StateOf<P> state(StateId id) const { return ranks_.Unrank(id); }
  WayByMoves& label(StateId id) { return ways_[id]; }
  const WayByMoves& label(StateId id) const { return ways_[id]; }

 private:
  const Ranks<P> ranks_;
  ZeroedArray<WayByMoves> ways_;
};

// For states that have their ids already.
class WaysById {
 public:
  explicit WaysById(Budget& budget) : memory_(budget) {}

  std::optional<StateId> Intern(StateId id) {
    if (id < ways_.size()) return id;
    if (!memory_.Reserve(ways_, size_t{id} + 1)) return std::nullopt;
    ways_.resize(size_t{id} + 1);
    return id;
  }

  WayByMoves& label(StateId id) { return ways_[id]; }
  WayByMoves label(StateId id) const { return id < ways_.size() ? ways_[id] : WayByMoves(); }

 private:
  Reservation memory_;
  std::vector<WayByMoves> ways_;
};

}  // namespace puzzled::internal
