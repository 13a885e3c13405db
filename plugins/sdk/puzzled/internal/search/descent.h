// Paths for states whose distances are known without a search.

#pragma once

#include <optional>
#include <utility>

#include "puzzled/internal/search/search_result.h"

namespace puzzled::internal {

// Adds to `path` the way from `state`, which is `steps` from a goal, by always taking the first
// move that gets one step nearer. `distance(state)` returns a std::optional<Steps>. False if the
// budget stops.
template <typename P>
bool Descend(const PuzzleGraph<P>& graph, StateOf<P> state, Steps steps, auto distance,
             Budget& budget, Path& path) {
  path.reserve(path.size() + steps);
  for (Steps remaining = steps - 1; remaining >= 0; --remaining) {
    if (!budget.Tick()) return false;
    std::optional<StateOf<P>> nearer;
    graph.ForEachEdge(state, [&](Edge<StateOf<P>> edge) {
      if (nearer || distance(edge.to) != remaining) return;
      nearer = edge.to;
      path.push_back(edge.move);
    });
    if (!nearer) graph.RefusePathAt(state);
    state = *std::move(nearer);
  }
  return true;
}

// The result for a start that is `steps` from a goal, which may be kNoPath.
template <typename P>
SearchResult FollowDistances(const PuzzleGraph<P>& graph, Steps steps, auto distance,
                             Steps max_path_steps, Budget& budget) {
  if (steps < 0) return {SearchResult::kUnsolvable};
  if (!IsPathWanted<StateOf<P>>(steps, max_path_steps, budget)) {
    return {SearchResult::kSolved, steps};
  }
  budget.Prove(steps);
  Path path;
  if (!Descend(graph, graph.start(), steps, distance, budget, path)) return {SearchResult::kGaveUp};
  return {SearchResult::kSolved, steps, std::move(path)};
}

}  // namespace puzzled::internal
