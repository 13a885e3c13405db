#include "plugins/python/puzzle.h"

namespace puzzled::python {

const internal::Solver& LabelRowSolver() {
  using LabelRowPuzzle = ScriptedPuzzle<std::vector<int32_t>>;
  return internal::SolverFor<LabelRowPuzzle, Facts, Costs, Symmetric, Permutes<>>();
}

}  // namespace puzzled::python
