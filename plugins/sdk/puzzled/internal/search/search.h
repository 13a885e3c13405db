// Joins a puzzle to the algorithms that it can use.

#pragma once

#include <utility>

#include "puzzled/internal/search/algorithms.h"
#include "puzzled/internal/search/beam.h"
#include "puzzled/internal/search/plan.h"
#include "puzzled/internal/search/sphere_search.h"

namespace puzzled::internal {

// It refers to the puzzle, and loads tables into it.
template <typename P>
class SearchProblemFor final : public SearchProblem {
 public:
  SearchProblemFor(P& puzzle, StateOf<P> start, bool has_tables = false)
      : puzzle_(puzzle), graph_(puzzle, std::move(start)), has_tables_(has_tables) {}

  AlgorithmSpan algorithms() const override { return AlgorithmsOf<P>(); }

  Profile profile() const override {
    return {.ranks = graph_.CountRanks(),
            .searchable_backwards = SearchableBackwards<P>,
            .has_rank_moves = HasRankMoves<P>,
            .has_tables = HasAnyTables<P>,
            .has_bound = HasLowerBound<P>,
            .may_guide = graph_.weighted() ? HasLowerBound<P> : Estimator<P>::kMayGuide,
            .weighted = graph_.weighted()};
  }

  SearchResult Run(const Algorithm& algorithm, Steps max_path_steps, Budget& budget) override {
    SearchResult (*run)(const PuzzleGraph<P>&, Steps, Budget&) = nullptr;
    ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
      if constexpr (CanSolve<A, P>) {
        if (&algorithm == &A::kAlgorithm) run = &A::template Run<P>;
      }
    });
    return run(graph_, max_path_steps, budget);
  }

  std::optional<SearchResult> Measure(const Algorithm& algorithm, MoveDistances& after,
                                      Budget& budget) override {
    std::optional<SearchResult> result;
    ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
      if constexpr (CanMeasure<A, P>) {
        if (&algorithm == &A::kAlgorithm) result = A::Measure(graph_, after, budget);
      }
    });
    return result;
  }

  bool HasGuide([[maybe_unused]] Budget& budget) override {
    if constexpr (Estimator<P>::kMayGuide) {
      LoadTables(LoadMode::kIfReady, budget);
      return UsesSpheres(graph_) || Estimator<P>(graph_, budget).guides();
    }
    return false;
  }

  BeamResult RunBeam([[maybe_unused]] size_t width, [[maybe_unused]] Steps ceiling,
                     [[maybe_unused]] Budget& budget) override {
    if constexpr (Estimator<P>::kMayGuide) {
      LoadTables(LoadMode::kIfReady, budget);
      if constexpr (HasPermutes<P>) {
        if (UsesSpheres(graph_)) {
          return SolvePieceByPiece(typename P::PuzzledLabelRules(graph_),
                                   *puzzle_.puzzled_derived.model, width, ceiling, budget);
        }
      }
      return Beam<P>(graph_, width, ceiling, budget).Run();
    }
    return {};
  }

  bool LoadTables(LoadMode mode, Budget& budget) override {
    if (!has_tables_) has_tables_ = LoadAllTables(puzzle_, budget, mode);
    return has_tables_;
  }

  // Whether all of the puzzle's tables have been loaded.
  bool has_tables() const { return has_tables_; }

 private:
  P& puzzle_;
  const PuzzleGraph<P> graph_;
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
    if constexpr (A::kAlgorithm.looks_up && CanSolve<A, P>) {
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
