#pragma once

#include <optional>
#include <vector>

#include "puzzled/internal/waves/wave.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

template <typename P>
concept HasPerimeter = HasBoundTo<P> && HasLowerBound<P> && SearchableBackwards<P>;

// A better bound than the puzzle's own, from a search back from the goals. Within that search the
// distance is known; from outside it, every way to a goal crosses its last layer. It pays where the
// last few moves are the hard ones, which the puzzle's own bound knows nothing of.
template <HasPerimeter P>
class Perimeter {
 public:
  Perimeter(const P& puzzle, Budget& budget)
      : puzzle_(puzzle), budget_(budget), wave_(puzzle, budget), memory_(budget) {}

  // Searches on until a layer has `size` states. False if that shows that the start is out of
  // reach, or if the budget stops.
  bool Widen(StateId size) {
    while (wave_.layer_size() < size && !wave_.Distance(puzzle_.Start()) && !budget_.stopped()) {
      if (wave_.layer_size() == 0) return false;
      wave_.Advance();
    }
    // What the puzzle makes of the rim is taken to be of about this size.
    if (budget_.stopped() || !memory_.Grow(wave_.layer_size() * 4 * sizeof(StateOf<P>)))
      return false;
    std::vector<StateOf<P>> rim(wave_.layer_size());
    for (StateId i = 0; i < rim.size(); ++i) rim[i] = wave_.state(wave_.size() - 1 - i);
    to_rim_.emplace(puzzle_.BoundTo(rim));
    return true;
  }

  Steps operator()(const StateOf<P>& state) const {
    if (!to_rim_) return puzzle_.LowerBound(state);
    if (const std::optional<Steps> known = wave_.Distance(state)) return *known;
    return wave_.depth() + (*to_rim_)(state);
  }

 private:
  const P& puzzle_;
  Budget& budget_;
  BackwardWave<P> wave_;
  Reservation memory_;
  std::optional<decltype(std::declval<const P&>().BoundTo({}))> to_rim_;
};

}  // namespace puzzled::internal
