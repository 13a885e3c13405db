#pragma once

#include <cstdint>
#include <optional>

#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

// Floods slowly back from the goals beside a search with a bound. When they are walled in, that
// proves in a few steps what that search would learn only by searching everything else.
template <typename P>
class WalledGoalCheck {
 public:
  WalledGoalCheck(const PuzzleGraph<P>& /*graph*/, Budget& /*budget*/) {}
  bool Proved(uint64_t /*states_seen*/) { return false; }
};

template <SearchableBackwards P>
  requires HasLowerBound<P>
class WalledGoalCheck<P> {
 public:
  WalledGoalCheck(const PuzzleGraph<P>& graph, Budget& budget) : start_(graph.start()) {
    if (graph.facts().lower_bound && graph.searchable_backwards()) wave_.emplace(graph, budget);
  }

  // Keeps pace with a search that has seen this many states.
  bool Proved(uint64_t states_seen) {
    constexpr uint64_t kPace = 64;
    if (!wave_ || wave_->size() > states_seen / kPace || wave_->Distance(start_)) return false;
    wave_->Advance();
    return wave_->layer_size() == 0;
  }

 private:
  const StateOf<P>& start_;
  std::optional<BackwardWave<P>> wave_;
};

}  // namespace puzzled::internal
