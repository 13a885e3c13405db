#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/rules/ranked_graph.h"
#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/waves/bit_wave.h"

namespace puzzled::internal {

// Breadth-first search on bit arrays, for spaces too large for a queue. To find the path again it
// keeps each state's depth: modulo 3, in two more bits, if moves can be undone; otherwise whole.
class DenseBfs {
 public:
  static constexpr Algorithm kAlgorithm = {
      .name = "dense-bfs",
      .suits =
          [](const Profile& profile) {
            // Up to here, the arrays fit the usual budget.
            constexpr uint64_t kMaxRanks = 1 << 30;
            // Meeting in the middle gains little where layers grow slowly, and a puzzle that moves
            // on ranks expects to see them all. One with tables expects to look the answer up.
            const bool sweeps =
                profile.has_rank_moves && !profile.has_own_tables && !profile.derives;
            return profile.ranks <= kMaxRanks && (sweeps || !profile.searchable_backwards);
          },
      // A near goal is found sooner, and in less memory, without the arrays.
      .setup_cost = [](const Profile& profile) { return profile.ranks / 1024; }};

  template <HasRanks P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (ranks.count() > BitWave::kMaxStates) return {SearchResult::kInapplicable};
    const auto move_between = [&](uint64_t from, uint64_t to) {
      return graph.MoveBetween(ranks.Unrank(from), ranks.Unrank(to));
    };
    return Search(RankedGraphOf<P>(graph), move_between, max_path_steps, budget);
  }

  // One sweep from the goals passes the start and all its neighbours. It may begin there because
  // every rank is a state.
  template <HasRankMoves P>
    requires Reversible<P> && SearchableBackwards<P> && PuzzleGraph<P>::kEveryRankIsAState
  static SearchResult Measure(const PuzzleGraph<P>& graph, MoveDistances& after, Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (!graph.facts().reversible || !graph.facts().goals || ranks.count() > BitWave::kMaxStates) {
      return {SearchResult::kInapplicable};
    }
    std::vector<uint64_t> neighbours;
    graph.ForEachPlayerEdge(graph.start(), [&](Edge<StateOf<P>> edge) {
      neighbours.push_back(ranks.OfReachable(edge.to));
    });
    return MeasureFromGoals(RankedGraphOf<P>(graph), neighbours, after, budget);
  }

  template <HasRanks P>
  static std::optional<Census> Explore(const PuzzleGraph<P>& graph, const Exploration& exploration,
                                       Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (ranks.count() > BitWave::kMaxStates) return std::nullopt;
    // Where the arrays do not fit, hashing still gives the first layers.
    if (!exploration.forced && !budget.memory().Fits(BitWave::BytesFor(ranks.count())))
      return std::nullopt;
    Census census;
    for (const uint64_t rank : Sweep(RankedGraphOf<P>(graph), exploration, budget)) {
      census.farthest.push_back(graph.Text(ranks.Unrank(rank)));
    }
    return census;
  }

  // Explores any ranked graph. Returns some of the farthest ranks, or none if the budget stops.
  static std::vector<uint64_t> Sweep(const RankedGraph& graph, const Exploration& exploration,
                                     Budget& budget);

 private:
  using MoveBetween = absl::FunctionRef<MoveIndex(uint64_t from, uint64_t to)>;

  static SearchResult Search(const RankedGraph& graph, MoveBetween move_between,
                             Steps max_path_steps, Budget& budget);
  static SearchResult MeasureFromGoals(const RankedGraph& graph,
                                       std::span<const uint64_t> neighbours, MoveDistances& after,
                                       Budget& budget);
};

}  // namespace puzzled::internal
