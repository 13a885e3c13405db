#pragma once

#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/descent.h"
#include "puzzled/internal/waves/all_pairs.h"

namespace puzzled::internal {

template <typename P>
concept HasDistanceTable = HasGraphKey<P> && HasRanks<P> && HasOneGoal<P> && SearchableBackwards<P>;

// Reads the distance from a table that a thread keeps between cases and calls. The table holds only
// states that some start has reached, since no other's rank can be trusted.
class DistanceTable {
 public:
  static constexpr Algorithm kAlgorithm = {.name = "distance-table",
                                           .role = Algorithm::kLookUp,
                                           .applies = ToAnyInstance,
                                           .keeps_move_order = true};

  template <HasDistanceTable P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    if (ranks.count() > AllPairs::kMaxRanks || !graph.searchable_backwards()) {
      return {SearchResult::kInapplicable};
    }
    AllPairs& table = TableFor(graph);
    const uint64_t start = ranks.OfReachable(graph.start());
    if (table.Find(start) == AllPairs::kNone || !table.complete()) [[unlikely]] {
      if (!MapFromStart(graph, table, budget)) return {SearchResult::kGaveUp};
    }
    const std::optional<uint64_t> goal = ranks.OfAny(graph.Goal());
    if (!goal || table.Find(*goal) == AllPairs::kNone) return {SearchResult::kUnsolvable};

    const std::span<const AllPairs::Small> row = table.DistancesTo(table.Find(*goal));
    const auto distance_of_rank = [&](uint64_t rank) -> Steps {
      const AllPairs::Small id = table.Find(rank);
      return id < row.size() && row[id] != AllPairs::kNone ? row[id] : kNoPath;
    };
    const auto distance = [&](const StateOf<P>& state) {
      return distance_of_rank(ranks.OfReachable(state));
    };
    return FollowDistances(graph, distance_of_rank(start), distance, max_path_steps, budget);
  }

 private:
  template <typename P>
  static AllPairs& TableFor(const PuzzleGraph<P>& graph) {
    constexpr size_t kMaxTables = 8;
    constexpr size_t kMaxBytesEach = size_t{4} << 20;
    using Key = std::decay_t<decltype(graph.Key())>;
    thread_local std::vector<std::pair<Key, std::unique_ptr<AllPairs>>> tables;

    const Key& key = graph.Key();
    for (auto& [known, table] : tables) {
      if (known != key) continue;
      if (table->bytes() > kMaxBytesEach) table = std::make_unique<AllPairs>(graph.CountRanks());
      return *table;
    }
    if (tables.size() == kMaxTables) tables.erase(tables.begin());
    return *tables.emplace_back(key, std::make_unique<AllPairs>(graph.CountRanks())).second;
  }

  // False if the budget stops. The next call then goes on from there.
  template <typename P>
  [[gnu::noinline]] static bool MapFromStart(const PuzzleGraph<P>& graph, AllPairs& table,
                                             Budget& budget) {
    const Ranks<P> ranks = graph.ranks();
    table.Add(ranks.OfReachable(graph.start()));
    std::vector<Arc> arcs;
    while (!table.complete()) {
      if (!budget.Expand()) return false;
      arcs.clear();
      graph.ForEachEdge(ranks.Unrank(table.next_rank()), [&](Edge<StateOf<P>> edge) {
        arcs.push_back({table.Add(ranks.OfReachable(edge.to)), 1});
      });
      table.MapNext(arcs);
    }
    return true;
  }
};

}  // namespace puzzled::internal
