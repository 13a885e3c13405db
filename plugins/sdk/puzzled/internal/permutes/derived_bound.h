#pragma once

#include <functional>

#include "puzzled/internal/permutes/derived.h"

namespace puzzled::internal {

// Gives a number of moves that a state needs at least, or kDeadEnd.
using DerivedBound = std::function<Steps(LabelSpan state)>;

// The bound from the tables that `derived` has now, for the states that the rules' start reaches.
// Null if it has none to give.
DerivedBound MakeDerivedBound(const LabelRules& rules, const Derived& derived, Budget& budget);

}  // namespace puzzled::internal
