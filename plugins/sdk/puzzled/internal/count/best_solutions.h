// All the best solutions of an instance, as a graph with no cycles. Two solutions differ if the
// names of their moves do, so the moves that only a player makes count too.

#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/solver/instance.h"
#include "puzzled/internal/waves/subgraph.h"

namespace puzzled::internal {

// It refers to the graph and to that one's budget. No member means anything once the budget stops.
// The graph may number classes, since the states of one have equally many solutions.
class BestSolutions {
 public:
  // `best` is the proved length of a solution from the start.
  BestSolutions(NumberedGraph& graph, Length best, Budget& budget);

  // In decimal.
  std::string Count();

  // The number of moves with which one can begin.
  size_t CountFirstMoves() const;

  // Calls `visit(moves)` with the names in each, in move order, until the budget stops.
  void ForEach(absl::FunctionRef<void(const std::vector<std::string>& moves)> visit);

 private:
  void MapCandidates();
  void MarkThoseOnCourse();
  bool IsOnCourse(StateId from, Arc arc) const;

  NumberedGraph& graph_;
  const Length best_;
  Budget& budget_;
  Subgraph subgraph_;
  std::vector<StateId> goals_;
  std::vector<bool> on_course_;  // By state: whether a best solution passes it.
};

}  // namespace puzzled::internal
