#include "puzzled/internal/generate/level_key.h"

#include <functional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace puzzled::internal {
namespace {

// Where a parameter is the start, the others tell two levels of one class apart. Otherwise the end
// of the solution has to stand for them, since they may describe the start too.
std::string DescribeUpToSymmetry(const Level& level, const Solver& solver, Instance& instance) {
  Budget unlimited;
  const std::unique_ptr<NumberedGraph> graph = instance.NumberStates(unlimited);
  const auto class_of = [&](StateId state) { return graph->Text(graph->Canonical(state)); };
  const std::string start =
      absl::StrCat(class_of(NumberedGraph::kStart), "\n", level.solution.steps);
  Arguments others = level.free;
  if (others.erase(solver.start_parameter) > 0) {
    return absl::StrCat(start, "\n", absl::StrJoin(others, "\n", absl::PairFormatter("=")));
  }
  StateId end = NumberedGraph::kStart;
  for (const MoveIndex move : *level.solution.path) end = graph->Successors(end).at(move);
  return absl::StrCat(start, "\n", class_of(end));
}

}  // namespace

uint64_t KeyOf(const Level& level, const Roller& roller) {
  const std::hash<std::string> hash = {};
  if (!roller.solver().Has("symmetric") || !level.solution.path) return hash(level.text);
  const std::unique_ptr<Instance> instance = roller.Make(level.free);
  if (!instance->facts().symmetric) return hash(level.text);
  return hash(DescribeUpToSymmetry(level, roller.solver(), *instance));
}

}  // namespace puzzled::internal
