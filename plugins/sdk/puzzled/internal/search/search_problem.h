// What a search is asked to do, and the puzzle as the planner sees it.

#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/derivation.h"
#include "puzzled/internal/search/effort/guided_graph.h"

namespace puzzled::internal {

// Hears of solutions that are not proved to be the best.
struct BestEffort {
  std::function<void(const Solution& better)> on_better;
  std::optional<Solution> best = std::nullopt;

  // Asked for a solution to beat, if the instance turns out to be hard. It may be null.
  std::function<std::optional<Solution>()> first_answer = nullptr;
};

struct SearchOptions {
  // The `max_path_steps` that an algorithm is given.
  constexpr Steps PathLimitFor(const Algorithm& algorithm) const {
    return path_only_if_cheap && !algorithm.traces_cheaply ? kPathNotWanted : max_path_steps;
  }

  const Algorithm* forced = nullptr;  // In place of the plan.
  Steps max_path_steps = kPathNotWanted;
  bool path_only_if_cheap = false;

  // The search has only a share of the memory, and will be run again with all of it if it runs out.
  // So it must not change to an algorithm that might give another path.
  bool shares_memory = false;

  // What is known of the answer beforehand. Once the lower bound reaches `at_most`, the search ends
  // with no path. Set `at_most` only where every move costs 1.
  Steps at_least = 0;
  Steps at_most = kDeadEnd;

  // If it is not null, an algorithm that has MeasureMoves fills it, in place of finding a path.
  MoveDistances* move_distances = nullptr;

  BestEffort* best_effort = nullptr;

  // For a replay: it is to count the best solutions too.
  bool counts_solutions = false;
};

// A puzzle and a start, as far as a plan needs to know them.
class SearchProblem {
 public:
  virtual AlgorithmSpan algorithms() const = 0;
  virtual Profile profile() const = 0;

  // Runs one of those algorithms, with whatever tables the puzzle has now.
  virtual SearchResult Run(const Algorithm& algorithm, Steps max_path_steps, Budget& budget) = 0;

  // Likewise its MeasureMoves, which is kInapplicable if it has none.
  virtual SearchResult MeasureMoves(const Algorithm& algorithm, MoveDistances& after,
                                    Budget& budget) = 0;

  // Whether SolveQuickly has anything to go by, with the tables that are ready.
  virtual bool HasGuide(Budget& budget) = 0;

  // Looks for a solution that costs less than `ceiling`, by a beam of that width or the like.
  virtual QuickResult SolveQuickly(size_t width, Steps ceiling, Budget& budget) = 0;

  // It refers to this and to the budget.
  virtual std::unique_ptr<GuidedGraph> MakeGuidedGraph(Budget& budget) = 0;

  virtual SetUpStatus LoadTables(LoadMode mode, Budget& budget) = 0;

 protected:
  ~SearchProblem() = default;
};

// A look-up counts moves. So of a weighted instance it can tell only that there is no solution.
inline void HeedCosts(bool weighted, SearchResult& looked_up) {
  if (weighted && looked_up.outcome == SearchResult::kSolved) {
    looked_up = {SearchResult::kInapplicable};
  }
}

}  // namespace puzzled::internal
