#include "plugins/python/puzzle.h"

namespace puzzled::python {
namespace {

struct AnyStatePuzzle : ScriptedPuzzle<std::string> {
  bool IsGoal(const State& state) const { return rules().IsGoal(state); }
};

}  // namespace

const internal::Solver& AnyStateSolver() {
  return internal::SolverFor<AnyStatePuzzle, Facts, Costs, Symmetric>();
}

}  // namespace puzzled::python
