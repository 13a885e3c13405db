#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/rules/path_builder.h"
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
    const auto path_through = [&](std::span<const uint64_t> way) {
      return Follow(graph, way, budget).Take();
    };
    const RankedGraphOf<P> ranked(graph, graph.RanksClasses());
    return Search(ranked, path_through, max_path_steps, budget);
  }

  // One sweep from the goals passes the start and all its neighbours. It may begin there because
  // every rank is a state.
  template <HasRankMoves P>
    requires Reversible<P> && SearchableBackwards<P> && PuzzleGraph<P>::kEveryRankIsAState
  static SearchResult MeasureMoves(const PuzzleGraph<P>& graph, MoveDistances& after,
                                   Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (!graph.facts().reversible || !graph.facts().goals || ranks.count() > BitWave::kMaxStates) {
      return {SearchResult::kInapplicable};
    }
    const RankedGraphOf<P> ranked(graph, graph.RanksClasses());
    std::vector<uint64_t> neighbours;
    graph.ForEachPlayerEdge(graph.start(), [&](Edge<StateOf<P>> edge) {
      neighbours.push_back(ranked.RankOf(edge.to));
    });
    return MeasureFromGoals(ranked, neighbours, after, budget);
  }

  template <HasRanks P>
  static std::optional<Census> Explore(const PuzzleGraph<P>& graph, const Exploration& exploration,
                                       Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (ranks.count() > BitWave::kMaxStates) return std::nullopt;
    if (exploration.merges && !graph.RanksClasses()) return std::nullopt;
    // Where the arrays do not fit, hashing still gives the first layers.
    const uint64_t bytes = BitWave::BytesFor(ranks.count()) * (exploration.merges ? 2 : 1);
    if (!budget.memory().Fits(bytes) && !exploration.forced) return std::nullopt;
    const RankedGraphOf<P> ranked(graph, exploration.merges);
    Census census;
    if (!exploration.merges) {
      for (const uint64_t rank : Sweep(ranked, exploration, budget)) {
        census.farthest.push_back(graph.Text(ranks.Unrank(rank)));
      }
    } else if constexpr (HasSymmetry<P>) {
      // The start may not reach a canonical state, or not in so few moves.
      for (const Way& way : SweepForWays(ranked, exploration, budget)) {
        census.farthest.push_back(graph.Text(Follow(graph, way, budget).at()));
      }
    }
    return budget.stopped() ? Census() : census;
  }

  // Explores any ranked graph. Returns some of the farthest ranks, or none if the budget stops.
  static std::vector<uint64_t> Sweep(const RankedGraph& graph, const Exploration& exploration,
                                     Budget& budget);

 private:
  // The rank after each move from the start.
  using Way = std::vector<uint64_t>;
  using PathThrough = absl::FunctionRef<Path(std::span<const uint64_t> way)>;

  // It means nothing if the budget stops.
  template <typename P>
  static PathBuilder<P> Follow(const PuzzleGraph<P>& graph, std::span<const uint64_t> way,
                               Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    PathBuilder<P> builder(graph);
    for (size_t step = 0; step < way.size() && budget.Tick(); ++step) {
      builder.MoveTo(ranks.Unrank(way[step]));
    }
    return builder;
  }

  // As Sweep, but with the way to each of those ranks.
  static std::vector<Way> SweepForWays(const RankedGraph& graph, const Exploration& exploration,
                                       Budget& budget);

  static SearchResult Search(const RankedGraph& graph, PathThrough path_through,
                             Steps max_path_steps, Budget& budget);
  static SearchResult MeasureFromGoals(const RankedGraph& graph,
                                       std::span<const uint64_t> neighbours, MoveDistances& after,
                                       Budget& budget);
};

}  // namespace puzzled::internal
