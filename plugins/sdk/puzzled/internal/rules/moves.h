// One way to ask for goals and moves, whichever of the alternatives in rules.h a puzzle took.

#pragma once

#include <utility>

#include "puzzled/rules.h"

namespace puzzled::internal {

template <typename P>
struct MoverType {
  using Type = AnyCallback;
};
template <HasRankMoves P>
struct MoverType<P> {
  using Type = decltype(std::declval<const P&>().RankMoves());
};
template <typename P>
using MoverOf = typename MoverType<P>::Type;

template <typename P>
bool IsGoal(const P& puzzle, const StateOf<P>& state) {
  if constexpr (HasGoalTest<P>) {
    return puzzle.IsGoal(state);
  } else {
    return state == puzzle.Goal();
  }
}

template <typename P>
void ForEachSuccessor(const P& puzzle, const StateOf<P>& state, auto visit) {
  puzzle.Moves(state, [&](const StateOf<P>& next, const auto&... /*name*/) { visit(next); });
}

template <HasPredecessors P>
void ForEachPredecessor(const P& puzzle, const StateOf<P>& state, auto visit) {
  if constexpr (HasReverseMoves<P>) {
    puzzle.ReverseMoves(state, [&](const StateOf<P>& previous) { visit(previous); });
  } else {
    ForEachSuccessor(puzzle, state, visit);
  }
}

template <SearchableBackwards P>
void ForEachGoal(const P& puzzle, auto visit) {
  if constexpr (HasGoalList<P>) {
    puzzle.Goals([&](const StateOf<P>& goal) { visit(goal); });
  } else {
    visit(puzzle.Goal());
  }
}

}  // namespace puzzled::internal
