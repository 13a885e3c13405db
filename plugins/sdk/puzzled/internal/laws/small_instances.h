#pragma once

#include <vector>

#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// The solver's example, some of its random instances, and seeded variations on the example that it
// accepts: other choices, and small numbers, squares and lists. The smallest come first, so that a
// fault shows in a small case.
std::vector<Arguments> SmallInstances(const Solver& solver, const Arguments& example);

}  // namespace puzzled::internal
