// The searches for a model that suits spheres; see spheres/sphere_tree.h.

#pragma once

#include <functional>

#include "puzzled/internal/permutes/derived.h"

namespace puzzled::internal {

// Finds the first shortest path. If it is too hard to tell whether there is one, it searches on
// until the budget stops.
SearchResult SearchSpheres(const LabelRules& rules, Model& model, Steps max_path_steps,
                           Budget& budget);

// Whether a state that the rules' start reaches is just `steps` from the goal, given that it is no
// nearer. It is false if the budget stops.
using DistanceTest = std::function<bool(LabelSpan state, Steps steps)>;
DistanceTest MakeSphereTest(const LabelRules& rules, const Derived& derived, Budget& budget);

}  // namespace puzzled::internal
