#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/search/algorithm.h"

namespace puzzled::internal {

// Breadth-first search with a queue of ranks. In a small space, going through every state is
// quicker than being clever. So it is in a larger one whose layers grow slowly, as a maze's do; if
// they grow quickly, the short search from both ends that comes first will do.
class ArrayBfs {
 public:
  static constexpr uint64_t kFewRanks = 1 << 16;
  static constexpr uint64_t kMaxRanks = 1 << 24;

  static constexpr Algorithm kAlgorithm = {
      .name = "array-bfs",
      .applies =
          [](const Profile& profile) {
            return !profile.weighted && profile.ranks != kTooManyStates;
          },
      .suits =
          [](const Profile& profile) {
            const bool has_no_better_way = profile.searchable_backwards && !profile.MayGuide() &&
                                           !profile.has_rank_moves && !profile.has_own_tables;
            return profile.ranks <= (has_no_better_way ? kMaxRanks : kFewRanks);
          },
      .setup_cost = [](const Profile& profile) -> uint64_t {
        constexpr uint64_t kMinExpansions = 2048;
        return profile.ranks <= kFewRanks ? 0 : std::max(profile.ranks / 256, kMinExpansions);
      },
      .keeps_move_order = true,
      .traces_cheaply = true};

  template <HasRanks P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (ranks.count() > std::numeric_limits<uint32_t>::max()) return {SearchResult::kInapplicable};
    // The search that stands in gives the same path.
    const bool fits = budget.memory().Fits((ranks.count() + 1) * (sizeof(bool) + sizeof(Visit)));
    if (!fits && ranks.count() > kFewRanks) return {SearchResult::kInapplicable};
    ZeroedArray<bool> seen(ranks.count(), budget);
    ZeroedArray<Visit> queue(ranks.count() + 1, budget);
    if (budget.stopped()) return {SearchResult::kGaveUp};

    // Among few states, it is quicker to search them all than to find their classes.
    const bool merges = HasSymmetry<P> && ranks.count() > kFewRanks && graph.RanksClasses();
    queue[0].rank = ranks.OfReachable(graph.start());
    seen[merges ? ranks.OfClass(graph.start()) : queue[0].rank] = true;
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
        if (!IsPathWanted<StateOf<P>>(depth, max_path_steps, budget)) {
          return {SearchResult::kSolved, depth};
        }
        return {SearchResult::kSolved, depth, Trace(graph, queue, at, depth)};
      }
      if (!budget.Expand()) break;
      graph.ForEachEdge(state, [&](Edge<StateOf<P>> edge) {
        // Whether a state is new is a coin toss, so it is written either way, with no branch.
        const auto rank = static_cast<uint32_t>(ranks.OfReachable(edge.to));
        queue[size] = {rank, at};
        bool& is_seen = seen[merges ? ranks.OfClass(edge.to) : rank];
        size += is_seen ? 0 : 1;
        is_seen = true;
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
