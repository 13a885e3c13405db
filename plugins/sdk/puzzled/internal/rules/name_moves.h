#pragma once

#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "puzzled/internal/rules/moves.h"
#include "puzzled/internal/rules/text_buffer.h"

namespace puzzled::internal {

// Joins the pieces that Moves gave for a move to `next`.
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

// Plays a path through the rules, which both names its moves and checks it, whatever found it.
// Calls `visit(move, state)` for each state, with no move for the start, for as long as it returns
// true. `name` is scratch space.
template <typename P>
absl::Status NameMoves(const P& puzzle, const std::vector<StateOf<P>>& states, TextBuffer& name,
                       auto visit) {
  if (states.empty() || !visit(absl::string_view(), states[0])) return absl::OkStatus();
  for (size_t step = 1; step < states.size(); ++step) {
    bool legal = false;
    puzzle.Moves(states[step - 1], [&](const StateOf<P>& next, const auto&... pieces) {
      if (legal || next != states[step]) return;
      legal = true;
      MoveName(puzzle, name, next, pieces...);
    });
    if (!legal) {
      return absl::InternalError(absl::StrCat("the rules contradict themselves: no move from ",
                                              puzzle.Text(states[step - 1]),
                                              " goes on along the path that they promised"));
    }
    if (!visit(name.text(), states[step])) return absl::OkStatus();
  }
  if (IsGoal(puzzle, states.back())) return absl::OkStatus();
  return absl::InternalError(
      absl::StrCat("the rules contradict themselves: the path that they promised ends at ",
                   puzzle.Text(states.back()), ", which is no goal"));
}

}  // namespace puzzled::internal
