#pragma once

#include <algorithm>
#include <vector>

#include "puzzled/internal/budget/chunked_vector.h"
#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/waves/distinct_counter.h"
#include "puzzled/internal/waves/transposition_table.h"

namespace puzzled::internal {

// Depth-first searches under a rising limit on steps plus bound, which pass over the repeated
// states that a table remembers. The table takes whatever memory there is, and changes only the
// speed.
template <HasLowerBound P>
class TabledDeepening {
 public:
  TabledDeepening(const PuzzleGraph<P>& graph, Budget& budget)
      : graph_(graph), budget_(budget), pending_(budget), path_(budget), table_(budget) {}

  SearchResult Run(Steps max_path_steps) {
    const Steps start_bound = graph_.LowerBound(graph_.start());
    if (start_bound == kDeadEnd) return {SearchResult::kUnsolvable};
    // What an earlier search has proved saves the first rounds.
    limit_ = std::max(start_bound, budget_.lower_bound());
    for (uint32_t round = 1; limit_ != kDeadEnd && !budget_.stopped(); ++round) {
      budget_.Prove(limit_);
      next_limit_ = kDeadEnd;
      if (FindGoal(round)) return Solution(max_path_steps);
      limit_ = next_limit_;
    }
    return SearchResult::Exhausted(budget_);
  }

 private:
  using State = StateOf<P>;

  struct Node {
    State state;
    uint64_t hash;
    uint32_t steps;
    MoveIndex move;  // The one that led here.
  };

  // If it does, path_ leads there.
  bool FindGoal(uint32_t round) {
    pending_.Push({graph_.start(), HashState(graph_.start()), 0, 0});
    while (!pending_.empty() && !budget_.stopped()) {
      const Node node = pending_.Pop();
      if (!table_.Improve(node.state, node.hash, node.steps, round)) continue;
      while (path_.size() > node.steps) path_.Pop();
      if (!path_.Push(node.move)) return false;
      if (graph_.IsGoal(node.state)) return true;
      if (IsThrashing(node.hash)) budget_.Halt(Budget::Stop::kMemory);
      if (budget_.Expand()) PushSuccessors(node);
    }
    return false;
  }

  void PushSuccessors(const Node& node) {
    const uint32_t steps = node.steps + 1;
    size_t first = pending_.size();
    graph_.ForEachEdge(node.state, [&](Edge<State> edge) {
      const Steps estimate = AddSteps(steps, graph_.LowerBound(edge.to));
      if (estimate <= limit_) {
        const uint64_t hash = HashState(edge.to);
        table_.Prefetch(hash);
        pending_.Push({edge.to, hash, steps, edge.move});
      } else if (estimate < next_limit_ && !table_.Knows(edge.to, HashState(edge.to), steps)) {
        next_limit_ = estimate;
      }
    });
    // The first move goes on top.
    for (size_t last = pending_.size(); first + 1 < last; ++first) {
      --last;
      std::swap(pending_[first], pending_[last]);
    }
  }

  // Where many paths meet, a table that is too small makes the search exponential.
  bool IsThrashing(uint64_t hash) {
    constexpr uint64_t kMostExpansionsPerState = 100;
    constexpr uint64_t kCheckEvery = 1 << 14;
    distinct_.Add(hash);
    ++expansions_;
    return expansions_ % kCheckEvery == 0 && table_.has_forgotten() &&
           expansions_ > kMostExpansionsPerState * distinct_.Estimate();
  }

  SearchResult Solution(Steps max_path_steps) const {
    SearchResult result = {SearchResult::kSolved, static_cast<Steps>(path_.size()) - 1};
    if (result.steps <= max_path_steps) {
      result.path.emplace();
      for (size_t step = 1; step < path_.size(); ++step) result.path->push_back(path_[step]);
    }
    return result;
  }

  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  ChunkedVector<Node> pending_;
  ChunkedVector<MoveIndex> path_;  // The first stands for the start.
  TranspositionTable<State> table_;
  DistinctCounter distinct_;
  uint64_t expansions_ = 0;
  Steps limit_ = 0;
  Steps next_limit_ = 0;
};

// It crosses open space a move at a time, so it is no help to a puzzle that needs leaps.
struct DepthFirst {
  static constexpr Algorithm kAlgorithm = {
      .name = "depth-first",
      .suits = [](const Profile& /*profile*/) { return false; },
      .reads_tables = true,
      .keeps_move_order = true,
      .traces_cheaply = true,
      .fits_any_memory = true};

  template <HasLowerBound P>
    requires(!HasLeaps<P>)
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    return TabledDeepening<P>(graph, budget).Run(max_path_steps);
  }
};

}  // namespace puzzled::internal
