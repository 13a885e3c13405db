// Picks a strategy from a puzzle's abilities and runs it.

#pragma once

#include <vector>

#include "puzzled/rules.h"
#include "puzzled/search/a_star.h"
#include "puzzled/search/bidirectional_bfs.h"
#include "puzzled/search/dense_bfs.h"
#include "puzzled/search/descent.h"
#include "puzzled/search/distance_table.h"
#include "puzzled/search/hashed_bfs.h"
#include "puzzled/search/strategy.h"

namespace puzzled::internal {

template <typename P>
std::vector<Strategy> StrategiesOf() {
  std::vector<Strategy> strategies;
  if (HasShortcut<P>) strategies.push_back(Strategy::kShortcut);
  if (HasDistanceTable<P>) strategies.push_back(Strategy::kTable);
  if (HasRanks<P>) strategies.push_back(Strategy::kDenseBfs);
  if (HasLowerBound<P>) strategies.push_back(Strategy::kAStar);
  if (SearchableBackwards<P>) strategies.push_back(Strategy::kBidirectionalBfs);
  strategies.push_back(Strategy::kHashedBfs);
  return strategies;
}

template <typename P>
Verdict SearchWith(Strategy strategy, const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  switch (strategy) {
    case Strategy::kShortcut:
      if constexpr (HasShortcut<P>) return Shortcut(puzzle, budget, path);
      break;
    case Strategy::kTable:
      if constexpr (HasDistanceTable<P>) return SolveByTable(puzzle, budget, path);
      break;
    case Strategy::kDenseBfs:
      if constexpr (HasRanks<P>) return DenseBfs(puzzle, budget, path);
      break;
    case Strategy::kAStar:
      if constexpr (HasLowerBound<P>) return AStar(puzzle, budget).Run(path);
      break;
    case Strategy::kBidirectionalBfs:
      if constexpr (SearchableBackwards<P>) return BidirectionalBfs(puzzle, budget, path);
      break;
    case Strategy::kHashedBfs:
      return HashedBfs(puzzle, budget, path);
  }
  return {Verdict::kInapplicable};
}

// The search to run when neither shortcut nor table has the answer. It depends on the instance
// alone, never on the budget or on a cache, so that one request always gets one path.
template <typename P>
Strategy ChooseSearch(const P& puzzle) {
  // Up to here, going through every state is quicker than being clever.
  constexpr uint64_t kSmall = 1 << 16;
  // Up to here, arrays are worth their size to a search that may see most of the states.
  constexpr uint64_t kMedium = 1 << 22;
  uint64_t states = kTooManyStates;
  if constexpr (HasRanks<P>) states = puzzle.StateCount();
  if (states <= kSmall) return Strategy::kDenseBfs;
  if (HasLowerBound<P>) return Strategy::kAStar;
  if (SearchableBackwards<P>) return Strategy::kBidirectionalBfs;
  return states <= kMedium ? Strategy::kDenseBfs : Strategy::kHashedBfs;
}

// Solves `puzzle` the best way that it allows, and says in `strategy` which that was.
template <typename P>
Verdict Search(const P& puzzle, Budget& budget, Path<StateOf<P>>& path, Strategy& strategy) {
  Verdict verdict = {Verdict::kInapplicable};
  if constexpr (HasShortcut<P>) {
    strategy = Strategy::kShortcut;
    verdict = Shortcut(puzzle, budget, path);
    if (verdict.outcome != Verdict::kInapplicable) return verdict;
  }
  if constexpr (HasDistanceTable<P>) {
    strategy = Strategy::kTable;
    verdict = SolveByTable(puzzle, budget, path);
    if (verdict.outcome != Verdict::kInapplicable) return verdict;
  }
  strategy = ChooseSearch(puzzle);
  return SearchWith(strategy, puzzle, budget, path);
}

}  // namespace puzzled::internal
