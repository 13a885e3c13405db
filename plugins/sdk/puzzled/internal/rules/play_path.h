#pragma once

#include <optional>
#include <utility>

#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/rules/text_buffer.h"

namespace puzzled::internal {

// Joins the pieces that Moves gave for a move to `next`. The name lasts until `name` is used again.
template <typename P>
absl::string_view MoveName(const P& puzzle, TextBuffer& name, const StateOf<P>& next,
                           const auto&... pieces) {
  name.Clear();
  if constexpr (sizeof...(pieces) == 0) {
    name(puzzle.Text(next));
  } else {
    name(pieces...);
  }
  return name.text();
}

template <typename P>
absl::string_view MoveName(const P& puzzle, TextBuffer& name, const StateOf<P>& next,
                           const Cost& /*cost*/, const auto&... pieces) {
  return MoveName(puzzle, name, next, pieces...);
}

// Plays a solution through the rules, which names its moves and checks it, whatever found it. Calls
// `visit(move, cost, state)` for each state, with no move for the start, for as long as it returns
// true. Throws a Contradiction if the path is no solution. `name` is scratch space.
template <typename P>
void PlayPath(const PuzzleGraph<P>& graph, const Path& path, TextBuffer& name, auto visit) {
  using State = StateOf<P>;
  const P& puzzle = graph.puzzle();
  State state = graph.start();
  if (!visit(absl::string_view(), Steps{0}, state)) return;
  for (const MoveIndex wanted : path) {
    std::optional<State> reached;
    Steps cost = 0;
    MoveIndex move = 0;
    puzzle.Moves(state, [&](const State& next, const auto&... pieces) {
      if (move == wanted) {
        reached = next;
        cost = graph.CostOf(state, pieces...);
        MoveName(puzzle, name, next, pieces...);
      }
      ++move;
    });
    if (!reached) graph.RefusePathAt(state);
    state = *std::move(reached);
    if (!visit(name.text(), cost, state)) return;
  }
  if (!graph.IsGoal(state)) {
    throw Contradiction("the path that they promised ends at ", graph.Text(state),
                        ", which is no goal");
  }
}

}  // namespace puzzled::internal
