#pragma once

#include <span>
#include <vector>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/permutes/group/labels.h"

namespace puzzled::internal {

// A renaming of places and colours that turns each move into a move and the goal into itself, as a
// rotation or a reflection of a cube does. A state and its image are equally far from the goal.
struct Symmetry {
  Permutation places;  // The image has at `places[p]` what the state has at p,
  Labels colours;      // and calls it `colours[c]` where the state calls it c.
};

// A group of at most `max_size` symmetries, the identity first. No two of them act alike on every
// state that the goal reaches. It is found from the moves alone, and is not always the largest.
std::vector<Symmetry> FindSymmetries(std::span<const Permutation> moves, LabelSpan goal_colours,
                                     size_t max_size, Budget& budget);

}  // namespace puzzled::internal
