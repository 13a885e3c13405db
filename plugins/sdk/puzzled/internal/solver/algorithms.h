// The list of algorithms; search/algorithm.h says what one is.

#pragma once

#include <vector>

#include "puzzled/internal/permutes/derived_search.h"
#include "puzzled/internal/search/array_bfs.h"
#include "puzzled/internal/search/best_first.h"
#include "puzzled/internal/search/bidirectional_bfs.h"
#include "puzzled/internal/search/bidirectional_dijkstra.h"
#include "puzzled/internal/search/dense_bfs.h"
#include "puzzled/internal/search/distance_table.h"
#include "puzzled/internal/search/hashed_bfs.h"
#include "puzzled/internal/search/ida_star.h"
#include "puzzled/internal/search/ida_star_with_table.h"
#include "puzzled/internal/search/shortcut.h"

namespace puzzled::internal {

// In order of preference. The last takes any puzzle, and Dijkstra any that is weighted.
void ForEachAlgorithm(auto visit) {
  visit(Shortcut());
  visit(DistanceTable());
  visit(DerivedTable());
  visit(ArrayBfs());
  visit(IdaStar());
  visit(DerivedIdaStar());
  visit(AStar());
  visit(BidirectionalDijkstra());
  visit(Dijkstra());
  visit(DepthFirst());
  visit(DenseBfs());
  visit(BidirectionalBfs());
  visit(HashedBfs());
}

// Whether the puzzle P has what the algorithm A needs.
template <typename A, typename P>
concept CanSolve = requires(const PuzzleGraph<P>& graph, Budget& budget) {
  A::Run(graph, kPathNotWanted, budget);
};

template <typename A, typename P>
concept CanMeasureMoves = requires(const PuzzleGraph<P>& graph, MoveDistances& after,
                                   Budget& budget) { A::MeasureMoves(graph, after, budget); };

template <typename P>
AlgorithmSpan AlgorithmsOf() {
  static const std::vector<const Algorithm*> kAlgorithms = [] {
    std::vector<const Algorithm*> algorithms;
    ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
      if (CanSolve<A, P>) algorithms.push_back(&A::kAlgorithm);
    });
    return algorithms;
  }();
  return kAlgorithms;
}

}  // namespace puzzled::internal
