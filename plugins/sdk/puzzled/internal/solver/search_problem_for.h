// Joins a puzzle to the algorithms that it can use.

#pragma once

#include <memory>
#include <utility>

#include "puzzled/internal/search/effort/beam.h"
#include "puzzled/internal/search/effort/guided_graph_for.h"
#include "puzzled/internal/search/search.h"
#include "puzzled/internal/solver/algorithms.h"

namespace puzzled::internal {

template <typename P>
Profile ProfileOf(const PuzzleGraph<P>& graph) {
  const Facts& facts = graph.facts();
  std::optional<uint64_t> model_cost;
  uint32_t first_moves = 0;
  if constexpr (HasDerivation<P>) {
    model_cost = P::PuzzledDerivation::ModelCost(graph);
    graph.ForEachEdge(graph.start(), [&](Edge<StateOf<P>> /*edge*/) { ++first_moves; });
  }
  return {.ranks = graph.CountRanks(),
          .searchable_backwards = graph.searchable_backwards(),
          .has_rank_moves = HasRankMoves<P> && facts.ranks,
          .has_bound = facts.lower_bound,
          .has_walker = facts.walker,
          .has_strong_guide = facts.leaps || (HasPerimeter<P> && !graph.weighted()),
          .has_own_tables = HasTables<P>,
          .weighted = graph.weighted(),
          .has_step_bound = facts.walker || facts.shortcut || (model_cost && facts.min_cost > 0),
          .has_min_cost = facts.min_cost > 0,
          .measures = graph.measures(),
          .derives = model_cost.has_value(),
          .model_cost = model_cost.value_or(0),
          .first_moves = first_moves};
}

// It refers to the puzzle, and loads tables into it.
template <typename P>
class SearchProblemFor final : public SearchProblem {
 public:
  SearchProblemFor(P& puzzle, StateOf<P> start, bool has_tables = false)
      : puzzle_(puzzle), graph_(puzzle, std::move(start)), has_tables_(has_tables) {}

  AlgorithmSpan algorithms() const override { return AlgorithmsOf<P>(); }

  Profile profile() const override { return profile_; }

  SearchResult Run(const Algorithm& algorithm, Steps max_path_steps, Budget& budget) override {
    SearchResult (*run)(const PuzzleGraph<P>&, Steps, Budget&) = nullptr;
    ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
      if constexpr (CanSolve<A, P>) {
        if (&algorithm == &A::kAlgorithm) run = &A::template Run<P>;
      }
    });
    return run(graph_, max_path_steps, budget);
  }

  SearchResult MeasureMoves(const Algorithm& algorithm, MoveDistances& after,
                            Budget& budget) override {
    SearchResult result = {SearchResult::kInapplicable};
    ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
      if constexpr (CanMeasureMoves<A, P>) {
        if (&algorithm == &A::kAlgorithm) result = A::MeasureMoves(graph_, after, budget);
      }
    });
    return result;
  }

  bool HasGuide(Budget& budget) override {
    LoadTables(LoadMode::kDerive, budget);
    const Heuristic<P> heuristic(graph_, Heuristic<P>::kAll, budget);
    return heuristic.has_bound() || heuristic.has_quick_solution();
  }

  QuickResult SolveQuickly([[maybe_unused]] size_t width, [[maybe_unused]] Steps ceiling,
                           [[maybe_unused]] Budget& budget) override {
    if constexpr (HasLowerBound<P> || HasWalker<P> || HasDerivation<P>) {
      LoadTables(LoadMode::kDerive, budget);
      const Heuristic<P> heuristic(graph_, Heuristic<P>::kAll, budget);
      if (!heuristic.has_bound()) return heuristic.SolveQuickly(width, ceiling);
      QuickResult by_beam = Beam<P>(graph_, heuristic, width, ceiling, budget).Run();
      // A loose bound can lead every beam astray.
      if (!by_beam.found && ceiling == kDeadEnd) {
        by_beam.found = heuristic.SolveQuickly(width, ceiling).found;
      }
      return by_beam;
    }
    return {};
  }

  std::unique_ptr<GuidedGraph> MakeGuidedGraph(Budget& budget) override {
    return std::make_unique<GuidedGraphFor<P>>(graph_, budget);
  }

  SetUpStatus LoadTables(LoadMode mode, Budget& budget) override {
    if (has_tables_) return {};
    const SetUpStatus status = LoadAllTables(puzzle_, budget, mode);
    has_tables_ = status.complete();
    return status;
  }

  // Whether all of the puzzle's tables have been loaded.
  bool has_tables() const { return has_tables_; }

 private:
  P& puzzle_;
  const PuzzleGraph<P> graph_;
  const Profile profile_ = ProfileOf(graph_);
  bool has_tables_;
};

// The answer if it can be had at once, with the tables that the puzzle has now; otherwise
// kInapplicable. Search tries the same first, but a replay of easy cases does little else, so this
// is compiled with the rules.
template <typename P>
SearchResult LookUp([[maybe_unused]] const PuzzleGraph<P>& graph,
                    [[maybe_unused]] const SearchOptions& options,
                    [[maybe_unused]] Budget& budget) {
  SearchResult result = {SearchResult::kInapplicable};
  ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
    if constexpr (A::kAlgorithm.role == Algorithm::kLookUp && CanSolve<A, P>) {
      if (result.outcome != SearchResult::kInapplicable) return;
      const bool weighted = graph.weighted();
      result =
          A::Run(graph, weighted ? kPathNotWanted : options.PathLimitFor(A::kAlgorithm), budget);
      HeedCosts(weighted, result);
      result.algorithm = &A::kAlgorithm;
    }
  });
  return result;
}

}  // namespace puzzled::internal
