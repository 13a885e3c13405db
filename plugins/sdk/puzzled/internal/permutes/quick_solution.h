#pragma once

#include "puzzled/internal/permutes/derived.h"

namespace puzzled::internal {

// Spheres give a beam nothing to steer by, so this stands in for one. It finds a first solution
// piece by piece, and better ones in phases if the puzzle has them.
QuickResult SolveByGroup(const LabelRules& rules, Model& model, size_t effort, Steps ceiling,
                         Budget& budget);

}  // namespace puzzled::internal
