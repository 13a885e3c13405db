#pragma once

#include <algorithm>
#include <optional>
#include <type_traits>
#include <utility>

#include "puzzled/internal/budget/chunked_vector.h"
#include "puzzled/internal/rules/path_builder.h"
#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/heuristic.h"
#include "puzzled/internal/waves/distinct_counter.h"
#include "puzzled/internal/waves/transposition_table.h"

namespace puzzled::internal {

// Depth-first searches under a rising limit on length plus bound, which pass over the repeated
// states that a table remembers. The table takes whatever memory there is, and changes only the
// speed.
//
// With costs or leaps, the next limit may let in only one more state. So the limit rises by enough
// to double the work, and a round that has found a solution goes on to look for a better one.
template <typename P>
class IdaStarWithTable {
 public:
  IdaStarWithTable(const PuzzleGraph<P>& graph, Budget& budget)
      : graph_(graph), budget_(budget), pending_(budget), path_(budget), table_(budget) {}

  SearchResult Run(Steps max_path_steps) {
    // What an earlier search has proved saves the first rounds.
    const Steps known = budget_.proof().lower_bound;
    proved_ =
        std::max(heuristic_.Bound(graph_.start()), Length{known, graph_.weighted() ? 0 : known});
    uint64_t last_round = 0;
    Steps slack = 0;
    for (uint32_t round = 1; proved_ != kNoWay && !budget_.stopped(); ++round) {
      budget_.Prove(proved_.cost);
      limit_ = slack == 0 ? proved_ : Length{AddSteps(proved_.cost, slack), kDeadEnd - 1};
      next_limit_ = kNoWay;
      const uint64_t before = expansions_;
      SearchRound(round, max_path_steps);
      if (best_ && !budget_.stopped()) return *std::move(best_);
      const bool has_doubled = expansions_ - before >= 2 * last_round;
      last_round = expansions_ - before;
      if (!has_doubled && (graph_.weighted() || graph_.facts().leaps)) {
        slack = AddSteps(slack, AddSteps(slack, 1));
      }
      proved_ = next_limit_;
    }
    return SearchResult::Exhausted(budget_);
  }

 private:
  using State = StateOf<P>;

  // The table holds more states if a way is only a number of single moves.
  static constexpr bool kCountsMoves = !HasCosts<P> && !HasLeaps<P>;
  using Distance = std::conditional_t<kCountsMoves, uint32_t, Length>;

  struct Node {
    State state;
    uint64_t hash;  // Of its key.
    Length length;
    size_t depth;  // In edges.
  };

  static Distance DistanceOf(Length length) {
    if constexpr (kCountsMoves) {
      return static_cast<uint32_t>(length.steps);
    } else {
      return length;
    }
  }

  // The table knows a class by its canonical state.
  decltype(auto) KeyOf(const State& state) const {
    if constexpr (HasSymmetry<P>) {
      return State(graph_.symmetric() ? graph_.Canonical(state) : state);
    } else {
      return (state);
    }
  }

  bool IsKnown(const State& state, Length length) const {
    const State& key = KeyOf(state);
    return table_.Knows(key, HashState(key), DistanceOf(length));
  }

  void SearchRound(uint32_t round, Steps max_path_steps) {
    pending_.Push({graph_.start(), HashState(KeyOf(graph_.start())), {}, 0});
    while (!pending_.empty() && !budget_.stopped()) {
      Node next = pending_.Pop();
      if (next.length > limit_) continue;
      if (!table_.Improve(KeyOf(next.state), next.hash, DistanceOf(next.length), round)) continue;
      while (path_.size() > next.depth) path_.Pop();
      if (!path_.Push(std::move(next))) return;
      const Node& node = path_[path_.size() - 1];
      if (graph_.IsGoal(node.state)) {
        KeepSolution(node.length, max_path_steps);
        if (node.length <= proved_) return;
        limit_ = {node.length.cost, node.length.steps - 1};
        continue;
      }
      if (IsThrashing(node.hash)) budget_.Halt(Budget::Stop::kMemory);
      if (budget_.Expand()) PushSuccessors(node);
    }
  }

  void PushSuccessors(const Node& node) {
    size_t first = pending_.size();
    const auto wanted = [&] { return budget_.Tick(); };
    graph_.ForEachLongEdge(node.state, wanted, [&](Edge<State> edge) {
      const Length length = node.length + edge.length();
      const Length estimate = length + heuristic_.Bound(edge.to);
      if (estimate <= limit_) {
        const uint64_t hash = HashState(KeyOf(edge.to));
        table_.Prefetch(hash);
        pending_.Push({edge.to, hash, length, node.depth + 1});
      } else if (estimate < next_limit_ && !IsKnown(edge.to, length)) {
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
    constexpr uint64_t kMaxExpansionsPerState = 100;
    constexpr uint64_t kCheckEvery = 1 << 14;
    distinct_.Add(hash);
    ++expansions_;
    return expansions_ % kCheckEvery == 0 && table_.has_forgotten() &&
           expansions_ > kMaxExpansionsPerState * distinct_.Estimate();
  }

  // One whose cost is too large is refused only if nothing better is found.
  void KeepSolution(Length length, Steps max_path_steps) {
    best_ = {SearchResult::kSolved, length.steps};
    if (graph_.weighted()) best_->cost = length.cost;
    const bool is_wanted = kCountsMoves
                               ? length.steps <= max_path_steps
                               : IsPathWanted<State>(length.steps, max_path_steps, budget_);
    if (!is_wanted) return;
    PathBuilder<P> builder(graph_);
    for (size_t at = 1; at < path_.size(); ++at) {
      const Node& before = path_[at - 1];
      builder.LeapTo(before.state, path_[at].state, path_[at].length - before.length);
    }
    best_->path = std::move(builder).Take();
  }

  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  const Heuristic<P> heuristic_{graph_, Heuristic<P>::kAll, budget_};
  ChunkedVector<Node> pending_;
  ChunkedVector<Node> path_;  // From the start to the node at hand.
  TranspositionTable<State, Distance> table_;
  DistinctCounter distinct_;
  uint64_t expansions_ = 0;
  Length proved_;  // No solution is better.
  Length limit_;
  Length next_limit_;
  std::optional<SearchResult> best_;
};

struct DepthFirst {
  static constexpr Algorithm kAlgorithm = {
      .name = "depth-first",
      .role = Algorithm::kFallback,
      .applies =
          [](const Profile& profile) {
            return profile.has_bound ||
                   (profile.weighted && profile.has_step_bound && profile.has_min_cost);
          },
      .reads_tables = true,
      .keeps_move_order = true,
      .traces_cheaply = true};

  template <typename P>
    requires HasLowerBound<P> || (HasCosts<P> && HasFacts<P> && MayBoundSteps<P>)
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    SearchResult result = IdaStarWithTable<P>(graph, budget).Run(max_path_steps);
    if (result.proved()) Checked(result.length());
    return result;
  }
};

}  // namespace puzzled::internal
