#pragma once

#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/descent.h"
#include "puzzled/internal/waves/small_graph.h"

namespace puzzled::internal {

template <typename P>
concept HasDistanceTable = HasGraphKey<P> && HasRanks<P> && HasOneGoal<P> && SearchableBackwards<P>;

// Reads the distance from a table that lasts between cases and calls. The table holds only states
// that some start has reached, since no other's rank can be trusted.
class DistanceTable {
 public:
  static constexpr Algorithm kAlgorithm = {
      .name = "distance-table", .looks_up = true, .keeps_move_order = true};

  template <HasDistanceTable P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (ranks.count() > SmallGraph::kMostRanks) return {SearchResult::kInapplicable};
    SmallGraph& table = TableFor(graph);
    const uint64_t start = ranks.OfReachable(graph.start());
    if (table.Find(start) == SmallGraph::kNone || !table.complete()) [[unlikely]] {
      if (!MapFromStart(graph, table, budget)) return {SearchResult::kGaveUp};
    }
    const std::optional<uint64_t> goal = ranks.OfAny(graph.Goal());
    if (!goal || table.Find(*goal) == SmallGraph::kNone) return {SearchResult::kUnsolvable};

    const std::span<const SmallGraph::Node> row = table.DistancesTo(table.Find(*goal));
    const auto distance_of_rank = [&](uint64_t rank) -> Steps {
      const SmallGraph::Node node = table.Find(rank);
      return node < row.size() && row[node] != SmallGraph::kNone ? row[node] : kNoPath;
    };
    const auto distance = [&](const StateOf<P>& state) {
      return distance_of_rank(ranks.OfReachable(state));
    };
    return FollowDistances(graph, distance_of_rank(start), distance, max_path_steps, budget);
  }

 private:
  template <typename P>
  static SmallGraph& TableFor(const PuzzleGraph<P>& graph) {
    constexpr size_t kMostTables = 8;
    constexpr size_t kMostBytesEach = size_t{4} << 20;
    using Key = std::decay_t<decltype(graph.Key())>;
    thread_local std::vector<std::pair<Key, SmallGraph>> tables;

    const Key& key = graph.Key();
    for (auto& [known, table] : tables) {
      if (known != key) continue;
      if (table.bytes() > kMostBytesEach) table = SmallGraph(graph.CountRanks());
      return table;
    }
    if (tables.size() == kMostTables) tables.erase(tables.begin());
    return tables.emplace_back(key, SmallGraph(graph.CountRanks())).second;
  }

  // False if the budget stops. The next call then goes on from there.
  template <typename P>
  [[gnu::noinline]] static bool MapFromStart(const PuzzleGraph<P>& graph, SmallGraph& table,
                                             Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    table.Add(ranks.OfReachable(graph.start()));
    std::vector<SmallGraph::Node> successors;
    while (!table.complete()) {
      if (!budget.Expand()) return false;
      successors.clear();
      graph.ForEachEdge(ranks.Unrank(table.next_rank()), [&](Edge<StateOf<P>> edge) {
        successors.push_back(table.Add(ranks.OfReachable(edge.to)));
      });
      table.MapNext(successors);
    }
    return true;
  }
};

}  // namespace puzzled::internal
