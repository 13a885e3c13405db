// Holds every algorithm, and every plan, to plain breadth-first search on random graphs.
// The tests are in several files, since clang-tidy's time grows with the square of the puzzles in
// one.

#pragma once

#include "tests/sdk/random_graph.h"

namespace puzzled::testing {

using internal::Algorithm;

// The same problem for a puzzle that lacks the abilities behind some of its algorithms.
class WithFewerAlgorithms final : public internal::SearchProblem {
 public:
  WithFewerAlgorithms(internal::SearchProblem& whole, std::mt19937& random) : whole_(whole) {
    for (const Algorithm* algorithm : whole.algorithms()) {
      if (random() % 2 == 0 || algorithm == whole.algorithms().back()) kept_.push_back(algorithm);
    }
  }

  internal::AlgorithmSpan algorithms() const override { return kept_; }
  internal::Profile profile() const override { return whole_.profile(); }
  SearchResult Run(const Algorithm& algorithm, Steps max_path_steps, Budget& budget) override {
    return whole_.Run(algorithm, max_path_steps, budget);
  }
  SearchResult MeasureMoves(const Algorithm& algorithm, internal::MoveDistances& after,
                            Budget& budget) override {
    return whole_.MeasureMoves(algorithm, after, budget);
  }
  bool HasGuide(Budget& budget) override { return whole_.HasGuide(budget); }
  internal::QuickResult SolveQuickly(size_t width, Steps ceiling, Budget& budget) override {
    return whole_.SolveQuickly(width, ceiling, budget);
  }
  std::unique_ptr<internal::GuidedGraph> MakeGuidedGraph(Budget& budget) override {
    return whole_.MakeGuidedGraph(budget);
  }
  internal::SetUpStatus LoadTables(internal::LoadMode mode, Budget& budget) override {
    return whole_.LoadTables(mode, budget);
  }

 private:
  internal::SearchProblem& whole_;
  std::vector<const Algorithm*> kept_;
};

inline Steps SolveWithFewerAlgorithms(internal::SearchProblem& whole, std::mt19937& random) {
  WithFewerAlgorithms problem(whole, random);
  Budget budget;
  const SearchResult result = internal::Search(problem, {}, budget);
  EXPECT_TRUE(result.proved());
  return result.steps;
}

template <unsigned kAbilities>
void CheckAbilities() {
  using P = GraphPuzzle<kAbilities>;
  SCOPED_TRACE(absl::StrCat("abilities ", kAbilities));
  std::mt19937 random(kAbilities);
  int solvable = 0;
  int unsolvable = 0;
  for (int round = 0; round < 40; ++round) {
    // IDA* is slow on a large graph, and A* needs one before it builds a perimeter.
    const bool large = round % 8 == 0 && !P::Has(kWalker);
    const int size = static_cast<int>(large ? 1000 : 1 + random() % 20);
    const RandomGraph graph(size, P::kReversible, !P::kUnusedRanks, random);
    const auto successors = [&](int node) { return graph.successors[node]; };
    for (int instance = 0; instance < 3; ++instance) {  // They share one distance table.
      P puzzle(graph, random);
      const std::vector<int> path = puzzle.NaivePath();
      ASSERT_TRUE(AllStrategiesFind(puzzle, path)) << round;
      internal::SearchProblemFor<P> problem(puzzle, puzzle.Start());
      ASSERT_EQ(SolveWithFewerAlgorithms(problem, random), std::ssize(path) - 1) << round;
      const std::vector<uint64_t> layers = NaiveSearch(puzzle.Start(), successors).Layers();
      ASSERT_EQ(Layers(puzzle, "dense-bfs"), layers) << round;
      ASSERT_EQ(Layers(puzzle, "hashed-bfs"), layers) << round;
      solvable += path.empty() ? 0 : 1;
      unsolvable += path.empty() ? 1 : 0;
    }
  }
  EXPECT_GT(solvable, 10);
  EXPECT_GT(unsolvable, 10);
}

// An algorithm sees the ends of a puzzle, and the abilities of one group: ranks, A*'s or IDA*'s. So
// these four give each algorithm every combination that it can tell apart.
template <unsigned kEnds>
void CheckEnds() {
  CheckAbilities<kEnds | kWalker>();
  CheckAbilities<kEnds | kSparseRanks | kLeaps>();
  CheckAbilities<kEnds | kRankMoves | kBoundTo | kTables>();
  CheckAbilities<kEnds | kRankMoves | kSparseRanks | kLeaps | kBoundTo>();
}

}  // namespace puzzled::testing
