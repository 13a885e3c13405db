#pragma once

#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/waves/class_map.h"

namespace puzzled::internal {

// The numbers of a NumberedGraph. It refers to the puzzle and the budget, which must outlive it.
template <typename P>
class StateNumbers {
 public:
  using State = StateOf<P>;

  StateNumbers(const P& puzzle, bool merges, Budget& budget)
      : graph_(puzzle), states_(graph_, merges && graph_.symmetric(), budget) {
    Number(graph_.start());
  }

  const PuzzleGraph<P>& graph() const { return graph_; }
  decltype(auto) operator[](StateId state) const { return states_.state(state); }

  // Out of line: Moves may have many calls, and speed does not matter here as compile time does.
  [[gnu::noinline]] StateId Number(const State& state) { return states_.Intern(state).value_or(0); }

  // As ClassMap::Represent.
  void Represent(const State& member) { states_.Represent(Number(member), member); }

 private:
  const PuzzleGraph<P> graph_;
  ClassMap<P, StateId> states_;
};

}  // namespace puzzled::internal
