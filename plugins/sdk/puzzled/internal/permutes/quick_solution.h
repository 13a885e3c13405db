#pragma once

#include "puzzled/internal/permutes/derived.h"

namespace puzzled::internal {

// Spheres give a beam nothing to steer by, so this stands in for one. It solves in phases, or where
// there are none, piece by piece. It waits for tables only once there is a solution to beat.
QuickResult SolveByGroup(const LabelRules& rules, Model& model, size_t effort, Steps ceiling,
                         Budget& budget);

}  // namespace puzzled::internal
