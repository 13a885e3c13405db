#include "puzzled/internal/play/hints.h"

#include <algorithm>
#include <tuple>

#include "absl/algorithm/container.h"

namespace puzzled::internal {
namespace {

Length WayBy(const LegalMove& legal) {
  return legal.remaining.length + Length::OfMove(legal.move.cost);
}

// A move can gain no more than it costs. If it can be undone, it can lose only one step.
SearchOptions WhatIsKnownAfter(NumberedGraph& graph, StateId state, const NumberedGraph::Move& move,
                               const Distance& before) {
  SearchOptions options = {.at_least = std::max<Steps>(before.length.cost - move.cost, 0)};
  if (!before.known() || graph.weighted()) return options;
  const std::vector<StateId> onwards = graph.Successors(move.to);
  if (absl::c_linear_search(onwards, state)) options.at_most = before.length.steps + 1;
  return options;
}

void SortBestFirst(std::vector<LegalMove>& moves) {
  const auto order = [](const LegalMove& legal) {
    const bool known = legal.remaining.known();
    return std::tuple(legal.remaining.is_dead_end(), !known, known ? WayBy(legal) : Length());
  };
  absl::c_stable_sort(moves,
                      [&](const LegalMove& a, const LegalMove& b) { return order(a) < order(b); });
}

}  // namespace

Hint MakeHint(NumberedGraph& graph, StateId state, BestEffort* best_effort, Budget& budget) {
  DistanceCache distances(graph, budget);
  std::vector<NumberedGraph::Move> moves = graph.PlayerMoves(state);
  distances.LookUp(state);
  for (const NumberedGraph::Move& move : moves) distances.LookUp(move.to);
  Hint hint = {distances.MeasureWithMoves(state, moves, best_effort), {}};

  const auto is_open = [&](const NumberedGraph::Move& move) { return !distances.Knows(move.to); };
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    Distance after = hint.remaining;
    if (!is_open(*move)) {
      after = distances.Measure(move->to);
    } else if (!hint.remaining.is_dead_end()) {
      after = distances.Measure(move->to, std::count_if(move, moves.end(), is_open),
                                WhatIsKnownAfter(graph, state, *move, hint.remaining));
    }
    hint.moves.push_back({*move, after});
  }

  const bool has_best = best_effort != nullptr && best_effort->best && !hint.remaining.known();
  const std::string advised = has_best ? moves[best_effort->best->path.front()].name : "";
  SortBestFirst(hint.moves);
  if (!hint.remaining.known() &&
      absl::c_all_of(hint.moves, [](const LegalMove& legal) { return legal.remaining.known(); })) {
    hint.remaining = {hint.moves.empty() ? kNoWay : Checked(WayBy(hint.moves[0]))};
  } else if (has_best) {
    absl::c_stable_partition(hint.moves,
                             [&](const LegalMove& legal) { return legal.move.name == advised; });
  }
  return hint;
}

}  // namespace puzzled::internal
