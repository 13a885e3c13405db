#pragma once

#include <optional>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

template <typename P>
concept HasPerimeter = HasBoundTo<P> && HasLowerBound<P> && SearchableBackwards<P>;

// A better bound than the puzzle's own, from a search back from the goals. Within that search the
// distance is known; from outside it, every way to a goal crosses its last layer. It pays where the
// last few moves are the hard ones, which the puzzle's own bound knows nothing of.
template <HasPerimeter P>
class Perimeter {
 public:
  // The puzzle's bound knows nothing of classes, so the rim must have every real state.
  Perimeter(const PuzzleGraph<P>& graph, Budget& budget)
      : graph_(graph), budget_(budget), wave_(graph, /*merges=*/false, budget), memory_(budget) {}

  // Searches on until a layer has `size` states. False if that shows that the start is out of
  // reach, or if the budget stops.
  bool Widen(StateId size) {
    while (wave_.layer_size() < size && !wave_.Distance(graph_.start()) && !budget_.stopped()) {
      if (wave_.layer_size() == 0) return false;
      wave_.Advance();
    }
    // What the puzzle makes of the rim is taken to be of about this size, for each state.
    constexpr uint64_t kBytesEach = 4 * sizeof(StateOf<P>);
    if (budget_.stopped() || !memory_.Grow(kBytesEach * wave_.layer_size())) return false;
    memory_.Shrink(kBytesEach * rim_.size());
    rim_.resize(wave_.layer_size());
    for (StateId i = 0; i < rim_.size(); ++i) rim_[i] = wave_.state(wave_.size() - 1 - i);
    to_rim_.emplace(graph_.BoundTo(rim_));
    return true;
  }

  // As a Heuristic's, for an instance that is not weighted.
  Length Bound(const StateOf<P>& state) const { return Length::OfSteps(MinSteps(state)); }

 private:
  Steps MinSteps(const StateOf<P>& state) const {
    if (!to_rim_) return graph_.LowerBound(state);
    if (const std::optional<Steps> known = wave_.Distance(state)) return *known;
    // Only the puzzle's own bound can know a dead end from which the rim seems near.
    if (graph_.LowerBound(state) == kDeadEnd) return kDeadEnd;
    return AddSteps(wave_.depth(), (*to_rim_)(state));
  }

  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  BackwardWave<P> wave_;
  Reservation memory_;
  std::vector<StateOf<P>> rim_;  // The puzzle's bound may refer to it.
  std::optional<decltype(graph_.BoundTo(rim_))> to_rim_;
};

}  // namespace puzzled::internal
