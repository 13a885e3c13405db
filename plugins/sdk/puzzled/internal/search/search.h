// Picks a strategy from a puzzle's abilities and runs it.

#pragma once

#include <atomic>
#include <vector>

#include "puzzled/internal/search/a_star.h"
#include "puzzled/internal/search/array_bfs.h"
#include "puzzled/internal/search/bidirectional_bfs.h"
#include "puzzled/internal/search/dense_bfs.h"
#include "puzzled/internal/search/descent.h"
#include "puzzled/internal/search/distance_table.h"
#include "puzzled/internal/search/hashed_bfs.h"
#include "puzzled/internal/search/ida_star.h"
#include "puzzled/internal/search/strategy.h"
#include "puzzled/internal/tables/loader.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

template <typename P>
std::vector<Strategy> StrategiesOf() {
  std::vector<Strategy> strategies;
  if (HasShortcut<P>) strategies.push_back(Strategy::kShortcut);
  if (HasDistanceTable<P>) strategies.push_back(Strategy::kDistanceTable);
  if (HasRanks<P>) strategies.insert(strategies.end(), {Strategy::kArrayBfs, Strategy::kDenseBfs});
  if (HasWalker<P>) strategies.push_back(Strategy::kIdaStar);
  if (HasLowerBound<P>) strategies.push_back(Strategy::kAStar);
  if (SearchableBackwards<P>) strategies.push_back(Strategy::kBidirectionalBfs);
  strategies.push_back(Strategy::kHashedBfs);
  return strategies;
}

// With whatever tables the puzzle has now.
template <typename P>
Verdict Run(Strategy strategy, const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  switch (strategy) {
    case Strategy::kShortcut:
      if constexpr (HasShortcut<P>) return SolveByShortcut(puzzle, budget, path);
      break;
    case Strategy::kDistanceTable:
      if constexpr (HasDistanceTable<P>) return SolveByTable(puzzle, budget, path);
      break;
    case Strategy::kArrayBfs:
      if constexpr (HasRanks<P>) return ArrayBfs(puzzle, budget, path);
      break;
    case Strategy::kDenseBfs:
      if constexpr (HasRanks<P>) return DenseBfs(puzzle, budget, path);
      break;
    case Strategy::kIdaStar:
      if constexpr (HasWalker<P>) return IdaStar(puzzle, budget).Run(path);
      break;
    case Strategy::kAStar:
      if constexpr (HasLowerBound<P>) return AStar(puzzle, budget, path);
      break;
    case Strategy::kBidirectionalBfs:
      if constexpr (SearchableBackwards<P>) return BidirectionalBfs(puzzle, budget, path);
      break;
    case Strategy::kHashedBfs:
      return HashedBfs(puzzle, budget, path);
  }
  return {Verdict::kInapplicable};
}

// Forces one strategy, after waiting for the puzzle's tables if it reads them.
template <typename P>
Verdict SearchWith(Strategy strategy, P puzzle, Budget& budget, Path<StateOf<P>>& path) {
  if (strategy == Strategy::kShortcut || strategy == Strategy::kIdaStar ||
      strategy == Strategy::kAStar) {
    if (!LoadTables(puzzle, budget, Patience::kWait)) budget.Halt(Budget::Stop::kMemory);
  }
  return budget.stopped() ? Verdict{Verdict::kGaveUp} : Run(strategy, puzzle, budget, path);
}

// Answers by shortcut or distance table, if either applies.
template <typename P>
Verdict LookUp([[maybe_unused]] const P& puzzle, [[maybe_unused]] Budget& budget,
               [[maybe_unused]] Path<StateOf<P>>& path, [[maybe_unused]] Strategy& strategy) {
  if constexpr (HasShortcut<P>) {
    strategy = Strategy::kShortcut;
    const Verdict verdict = SolveByShortcut(puzzle, budget, path);
    if (verdict.outcome != Verdict::kInapplicable) return verdict;
  }
  if constexpr (HasDistanceTable<P>) {
    strategy = Strategy::kDistanceTable;
    return SolveByTable(puzzle, budget, path);
  }
  return {Verdict::kInapplicable};
}

template <typename P>
uint64_t CountStates([[maybe_unused]] const P& puzzle) {
  if constexpr (HasRanks<P>) return puzzle.StateCount();
  return kTooManyStates;
}

// The search to run when there is nothing to look up. It depends on the instance alone, never on
// the budget or on a cache, so that one request always gets one path.
template <typename P>
Strategy ChooseSearch(const P& puzzle) {
  // Up to here, going through every state is quicker than being clever.
  constexpr uint64_t kSmall = 1 << 16;
  // Up to here, bit arrays fit the usual budget.
  constexpr uint64_t kLarge = 1 << 30;
  const uint64_t states = CountStates(puzzle);
  if (states <= kSmall) return Strategy::kArrayBfs;
  if (HasWalker<P>) return Strategy::kIdaStar;
  if (HasLowerBound<P>) return Strategy::kAStar;
  // Meeting in the middle gains little where layers grow slowly, and a puzzle that moves on ranks
  // has said that it expects to see them all. One with tables expects to look the answer up.
  const bool sweeps = HasRankMoves<P> && !HasTables<P>;
  if (states <= kLarge && (sweeps || !SearchableBackwards<P>)) return Strategy::kDenseBfs;
  return SearchableBackwards<P> ? Strategy::kBidirectionalBfs : Strategy::kHashedBfs;
}

template <typename P>
Verdict LookUpOrSearch(const P& puzzle, Budget& budget, Path<StateOf<P>>& path,
                       Strategy& strategy) {
  if (const Verdict known = LookUp(puzzle, budget, path, strategy);
      known.outcome != Verdict::kInapplicable) {
    return known;
  }
  strategy = ChooseSearch(puzzle);
  if (strategy == Strategy::kDenseBfs) {
    // A near goal is found sooner, and in less memory, without the arrays.
    strategy = SearchableBackwards<P> ? Strategy::kBidirectionalBfs : Strategy::kHashedBfs;
    budget.Allow(CountStates(puzzle) / 1024);
    const Verdict near = Run(strategy, puzzle, budget, path);
    if (!budget.EndAllowance()) return near;
    strategy = Strategy::kDenseBfs;
  }
  return Run(strategy, puzzle, budget, path);
}

// An easy instance does not wait for tables: it is first tried without them, provided that the path
// will be the same. Once such tries add up to a hard one, the tables are fetched in the background.
template <HasTables P>
Verdict SearchWithTables(P puzzle, Budget& budget, Path<StateOf<P>>& path, Strategy& strategy) {
  constexpr uint64_t kEasy = 500'000;  // Expansions.
  static std::atomic<uint64_t> spent_without = 0;
  const bool ready =
      LoadTables(puzzle, budget, spent_without < kEasy ? Patience::kIfReady : Patience::kFetch);
  if (!ready && KeepsMoveOrder(ChooseSearch(puzzle))) {
    budget.Allow(kEasy);
    const Verdict verdict = LookUpOrSearch(puzzle, budget, path, strategy);
    spent_without += budget.expanded();
    if (!budget.EndAllowance()) return verdict;
  }
  if (!ready && !LoadTables(puzzle, budget, Patience::kWait)) {
    // If there is no room for them, the search goes on without, on the same condition.
    if (!KeepsMoveOrder(ChooseSearch(puzzle))) budget.Halt(Budget::Stop::kMemory);
    if (budget.stopped()) return {Verdict::kGaveUp};
  }
  spent_without = 0;
  return LookUpOrSearch(puzzle, budget, path, strategy);
}

// Solves `puzzle` the best way that it allows, and says in `strategy` which that was.
template <typename P>
Verdict Search(const P& puzzle, Budget& budget, Path<StateOf<P>>& path, Strategy& strategy) {
  if constexpr (HasTables<P>) {
    return SearchWithTables(puzzle, budget, path, strategy);
  } else {
    return LookUpOrSearch(puzzle, budget, path, strategy);
  }
}

}  // namespace puzzled::internal
