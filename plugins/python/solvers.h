#pragma once

#include "plugins/python/script.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::python {

// The one that this worker has loaded.
const Script& TheScript();

// The engine, compiled for each kind of state. Both claim every ability that a script could have.
const internal::Solver& AnyStateSolver();
const internal::Solver& LabelRowSolver();

}  // namespace puzzled::python
