#pragma once

#include <algorithm>

#include "puzzled/rules.h"

namespace puzzled::internal {

// What is known of the answer to the search at hand: it lies between the two bounds.
struct Proof {
  // Whether that leaves only one answer.
  bool Raise(Steps bound) {
    // A sum that was too large has become kDeadEnd, which proves no dead end.
    lower_bound = std::max(lower_bound, std::min(bound, kDeadEnd - 1));
    return lower_bound >= upper_bound;
  }

  Steps lower_bound = 0;
  Steps upper_bound = kDeadEnd;
  bool weighted = false;  // The bounds are then costs.
};

}  // namespace puzzled::internal
