#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "puzzled/internal/budget/verdict.h"
#include "puzzled/internal/rules/moves.h"
#include "puzzled/internal/search/descent.h"

namespace puzzled::internal {

template <typename P>
concept HasDistanceTable = HasGraphKey<P> && HasRanks<P> && HasOneGoal<P> && SearchableBackwards<P>;

// The distances within one small graph, a row for each goal that has been asked for.
template <HasDistanceTable P>
class DistanceTable {
 public:
  static constexpr uint64_t kMostStates = 0xFFFF;

  explicit DistanceTable(const P& puzzle) : node_of_rank_(puzzle.StateCount(), kNone) {}

  size_t bytes() const {
    return sizeof(Node) * (node_of_rank_.size() + predecessors_.size() + row_entries_);
  }

  Verdict Solve(const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
    const Node goal = NodeOf(puzzle.Rank(puzzle.Goal()));
    if (rows_[goal].empty()) [[unlikely]] {
      if (!MapGraph(puzzle, budget)) return {Verdict::kGaveUp};
      FillRow(goal);
    }
    const std::vector<Node>& row = rows_[goal];
    const auto distance = [&](const StateOf<P>& state) -> std::optional<Steps> {
      // A state that was found after this row was filled has no way to its goal.
      const Node node = node_of_rank_[puzzle.Rank(state)];
      return node < row.size() && row[node] != kNone ? row[node] : kNoPath;
    };
    return FollowDistances(puzzle, distance, budget, path);
  }

 private:
  // States are renumbered as they are found, since many ranks may be unused.
  using Node = uint16_t;
  static constexpr Node kNone = 0xFFFF;

  Node NodeOf(uint64_t rank) {
    if (node_of_rank_[rank] == kNone) [[unlikely]] {
      node_of_rank_[rank] = static_cast<Node>(ranks_.size());
      ranks_.push_back(static_cast<Node>(rank));
      rows_.emplace_back();
    }
    return node_of_rank_[rank];
  }

  // Lists the predecessors of every node, finding more on the way. If the budget stops, the next
  // call goes on from there.
  bool MapGraph(const P& puzzle, Budget& budget) {
    for (size_t node = edges_begin_.size() - 1; node < ranks_.size(); ++node) {
      if (!budget.Expand()) return false;
      ForEachPredecessor(puzzle, puzzle.Unrank(ranks_[node]), [&](const StateOf<P>& previous) {
        predecessors_.push_back(NodeOf(puzzle.Rank(previous)));
      });
      edges_begin_.push_back(predecessors_.size());
    }
    return true;
  }

  void FillRow(Node goal) {
    std::vector<Node> row(ranks_.size(), kNone);
    std::vector<Node> queue = {goal};
    queue.reserve(row.size());
    row[goal] = 0;
    for (size_t at = 0; at < queue.size(); ++at) {
      const Node node = queue[at];
      for (size_t edge = edges_begin_[node]; edge < edges_begin_[node + 1]; ++edge) {
        const Node previous = predecessors_[edge];
        if (row[previous] != kNone) continue;
        row[previous] = row[node] + 1;
        queue.push_back(previous);
      }
    }
    row_entries_ += row.size();
    rows_[goal] = std::move(row);
  }

  std::vector<Node> node_of_rank_;
  std::vector<Node> ranks_;  // By node, as are the next two.
  std::vector<std::vector<Node>> rows_;
  std::vector<size_t> edges_begin_ = {0};
  std::vector<Node> predecessors_;
  size_t row_entries_ = 0;
};

// Solves from a table that lasts between cases and calls. Finds the first shortest path in move
// order, so the answer is the same whether the table was warm or not.
template <HasDistanceTable P>
Verdict SolveByTable(const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  constexpr size_t kMostTables = 8;
  constexpr size_t kMostBytesEach = size_t{4} << 20;
  using Key = std::decay_t<decltype(puzzle.GraphKey())>;
  thread_local std::vector<std::pair<Key, DistanceTable<P>>> tables;

  if (static_cast<uint64_t>(puzzle.StateCount()) > DistanceTable<P>::kMostStates) {
    return {Verdict::kInapplicable};
  }
  const Key& key = puzzle.GraphKey();
  for (auto& [known, table] : tables) {
    if (known != key) continue;
    if (table.bytes() > kMostBytesEach) table = DistanceTable(puzzle);
    return table.Solve(puzzle, budget, path);
  }
  if (tables.size() == kMostTables) tables.erase(tables.begin());
  return tables.emplace_back(key, DistanceTable(puzzle)).second.Solve(puzzle, budget, path);
}

}  // namespace puzzled::internal
