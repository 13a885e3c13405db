#include "puzzled/internal/count/count.h"

#include "puzzled/internal/count/best_solutions.h"
#include "puzzled/internal/count/count_by_layers.h"

namespace puzzled::internal {

SolutionCount CountBestSolutions(Instance& instance, Length best, Budget& budget) {
  const std::unique_ptr<NumberedGraph> graph = instance.NumberStates(budget, Sameness::kAlike);
  if (budget.stopped()) return {};
  const std::unique_ptr<PackedGraph> packed = graph->searcher().PackForBlindSearch();
  if (packed != nullptr && graph->Successors(NumberedGraph::kStart).size() <= kMaxFirstMoves) {
    return CountByLayers(*packed, best.steps, budget);
  }
  BestSolutions solutions(*graph, best, budget);
  SolutionCount count;
  if (!budget.stopped()) count.first_moves = solutions.CountFirstMoves();
  std::string number = solutions.Count();
  if (!budget.stopped()) count.solutions = std::move(number);
  return count;
}

std::string CountSolutions(const Instance& instance, const SearchResult& result, Budget& budget) {
  if (result.outcome != SearchResult::kSolved) return "0";
  // Tables go into a copy, as they do for the instance's own search.
  return CountBestSolutions(*instance.Copy(), result.length(), budget).solutions.value_or("");
}

}  // namespace puzzled::internal
