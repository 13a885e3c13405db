// What every search gives back.

#pragma once

#include <limits>
#include <vector>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

struct Verdict {
  enum Outcome {
    kSolved,
    kUnsolvable,
    kGaveUp,        // The budget says why.
    kInapplicable,  // This strategy cannot take this instance.
  };

  static Verdict FromDistance(Steps distance) {
    return distance == kNoPath ? Verdict{kUnsolvable} : Verdict{kSolved, distance};
  }

  // For a search with no state left to expand. If the budget stopped, some may have been dropped.
  static Verdict Exhausted(const Budget& budget) {
    return {budget.stopped() ? kGaveUp : kUnsolvable};
  }

  Outcome outcome = kGaveUp;
  Steps steps = 0;  // When solved.
};

// Where a search leaves its path.
template <typename State>
struct Path {
  static constexpr Steps kNotWanted = -1;
  static constexpr Steps kAnyLength = std::numeric_limits<Steps>::max();

  // Makes room for a solution of `steps`. False if it is to be left out: too long, or too large.
  bool MakeRoom(Steps steps, const Budget& budget) {
    constexpr Steps kLongest = Steps{1} << 40;
    if (steps > max_steps || steps > kLongest || !budget.Fits((steps + 1) * sizeof(State))) {
      return false;
    }
    states.resize(steps + 1);
    return true;
  }

  Steps max_steps = kAnyLength;
  std::vector<State> states = {};  // From start to goal, or empty. Empty it before a search.
};

}  // namespace puzzled::internal
