#pragma once

#include <cstdint>
#include <limits>

#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/search/algorithm.h"

namespace puzzled::internal {

// Breadth-first search with a queue of ranks. In a small space, going through every state is
// quicker than being clever.
class ArrayBfs {
 public:
  static constexpr Algorithm kAlgorithm = {
      .name = "array-bfs",
      .suits = [](const Profile& profile) { return profile.ranks <= 1 << 16; },
      .keeps_move_order = true,
      .traces_cheaply = true};

  template <HasRanks P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (ranks.count() > std::numeric_limits<uint32_t>::max()) return {SearchResult::kInapplicable};
    ZeroedArray<bool> seen(ranks.count(), budget);
    ZeroedArray<Visit> queue(ranks.count() + 1, budget);
    if (budget.stopped()) return {SearchResult::kGaveUp};

    queue[0].rank = ranks.OfReachable(graph.start());
    seen[queue[0].rank] = true;
    uint32_t size = 1;
    uint32_t layer_end = 1;
    Steps depth = 0;
    for (uint32_t at = 0; at < size; ++at) {
      if (at == layer_end) {
        layer_end = size;
        ++depth;
        budget.Prove(depth);
      }
      const StateOf<P> state = ranks.Unrank(queue[at].rank);
      if (graph.IsGoal(state)) {
        SearchResult result = {SearchResult::kSolved, depth};
        if (IsPathWanted<StateOf<P>>(depth, max_path_steps, budget)) {
          result.path = Trace(graph, queue, at, depth);
        }
        return result;
      }
      if (!budget.Expand()) break;
      graph.ForEachEdge(state, [&](Edge<StateOf<P>> edge) {
        // Whether a state is new is a coin toss, so it is written either way, with no branch.
        const auto rank = static_cast<uint32_t>(ranks.OfReachable(edge.to));
        queue[size] = {rank, at};
        size += seen[rank] ? 0 : 1;
        seen[rank] = true;
      });
    }
    return SearchResult::Exhausted(budget);
  }

 private:
  struct Visit {
    uint32_t rank;
    uint32_t parent;  // Its place in the queue.
  };

  template <typename P>
  static Path Trace(const PuzzleGraph<P>& graph, const ZeroedArray<Visit>& queue, uint32_t at,
                    Steps depth) {
    const Ranks<P> ranks = graph.ranks();
    Path path(depth);
    for (Steps step = depth - 1; step >= 0; --step) {
      const uint32_t parent = queue[at].parent;
      path[step] =
          graph.MoveBetween(ranks.Unrank(queue[parent].rank), ranks.Unrank(queue[at].rank));
      at = parent;
    }
    return path;
  }
};

}  // namespace puzzled::internal
