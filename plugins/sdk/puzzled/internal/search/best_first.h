// A* and Dijkstra's algorithm, which are one search with different heuristics and queues.

#pragma once

#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include "puzzled/internal/budget/portion.h"
#include "puzzled/internal/rules/path_builder.h"
#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/heuristic.h"
#include "puzzled/internal/search/measure_by_mapping.h"
#include "puzzled/internal/search/perimeter.h"
#include "puzzled/internal/search/walled_goal_check.h"
#include "puzzled/internal/waves/best_first_wave.h"
#include "puzzled/internal/waves/class_map.h"
#include "puzzled/internal/waves/edge_batch.h"
#include "puzzled/internal/waves/open_list.h"

namespace puzzled::internal {

template <typename P>
using WaysByHash = ClassMap<P, std::conditional_t<HasLeaps<P>, WayByLeaps, WayByMoves>>;

// Expands states in order of their length plus their bound, by leaps if the instance has them.
template <typename P, typename Ways, typename Queue, typename Guide = Heuristic<P>>
class BestFirstSearch {
 public:
  BestFirstSearch(const PuzzleGraph<P>& graph, const Guide& guide, Budget& budget)
      : graph_(graph), guide_(guide), budget_(budget), wave_(MakeWave()) {}

  SearchResult Run(Steps max_path_steps) {
    WalledGoalCheck<P> walled(graph_, budget_);
    if (!budget_.stopped()) Reach(graph_.start(), {}, 0);
    while (const std::optional<StateId> id = wave_.Take()) {
      const State& state = wave_.ways().state(*id);
      if (graph_.IsGoal(state)) return Solved(*id, max_path_steps);
      budget_.Prove(wave_.queue().estimate());
      if (!budget_.Expand() || walled.Proved(reached_)) break;
      Expand(state, *id);
    }
    if (has_overflowed_ && !budget_.stopped()) throw CostOverflow();
    return SearchResult::Exhausted(budget_);
  }

 private:
  using State = StateOf<P>;
  using Wave = BestFirstWave<Ways, Queue>;

  static constexpr bool kIsHashed = std::same_as<Ways, WaysByHash<P>>;

  Wave MakeWave() const {
    if constexpr (kIsHashed) {
      return Wave(budget_, graph_, graph_.symmetric());
    } else {
      return Wave(budget_, graph_);
    }
  }

  void Expand(const State& state, StateId id)
    requires kIsHashed
  {
    if constexpr (std::same_as<Queue, OpenList>) {
      if (const auto* const soon = wave_.queue().Peek()) wave_.ways().PrefetchById(soon->id);
    }
    const Length here = wave_.length(id);
    batch_.ForEachLongEdge(graph_, state, wave_.ways(), budget_,
                           [&](Edge<State> edge) { Reach(edge.to, here + edge.length(), id); });
  }

  [[gnu::flatten]] void Expand(const State& state, StateId id)
    requires(!kIsHashed)
  {
    const Length here = wave_.length(id);
    graph_.ForEachEdge(state, [&](Edge<State> edge) {
      Reach(edge.to, {AddSteps(here.cost, edge.cost), here.steps + 1}, id);
    });
  }

  void Reach(const State& state, Length length, StateId parent) {
    const std::optional<StateId> id = wave_.Improve(state, length, parent);
    if (!id) return;
    const Length bound = guide_.Bound(state);
    const Length estimate = length + bound;
    if (estimate == kNoWay) {
      // A huge bound after a few steps marks a dead end. After huge leaps, the sum is to blame.
      has_overflowed_ |= bound != kNoWay && length.steps > std::numeric_limits<StateId>::max();
      return;
    }
    wave_.Enqueue(*id, length, parent, estimate);
    ++reached_;
  }

  SearchResult Solved(StateId goal, Steps max_path_steps) const {
    SearchResult result = SearchResult::Of(wave_.length(goal), graph_.weighted());
    if (IsPathWanted<State>(result.steps, max_path_steps, budget_)) result.path = Trace(goal);
    return result;
  }

  Path Trace(StateId goal) const {
    const std::vector<StateId> back = wave_.WayBack(goal);
    PathBuilder<P> builder(graph_);
    for (size_t at = back.size() - 1; at > 0; --at) {
      builder.LeapTo(wave_.ways().state(back[at]), wave_.ways().state(back[at - 1]),
                     wave_.length(back[at - 1]) - wave_.length(back[at]));
    }
    Path path = std::move(builder).Take();
    if (std::ssize(path) != wave_.length(goal).steps) {
      throw Contradiction("a bound is above the distance, and hid a better path");
    }
    return path;
  }

  const PuzzleGraph<P>& graph_;
  const Guide& guide_;
  Budget& budget_;
  Wave wave_;
  EdgeBatch<State> batch_;
  uint64_t reached_ = 0;
  bool has_overflowed_ = false;
};

// Where every move costs 1, it is guided by LowerBound. Where they have costs, it adds a bound on
// their number.
class AStar {
 public:
  static constexpr Algorithm kAlgorithm = {
      .name = "a-star",
      .applies =
          [](const Profile& profile) {
            return profile.weighted ? profile.has_step_bound : profile.has_bound;
          },
      .suits =
          [](const Profile& profile) { return !profile.weighted || profile.IsSteeredBySteps(); },
      .reads_tables = true,
      .traces_cheaply = true};

  template <typename P>
    requires HasLowerBound<P> || (HasCosts<P> && MayBoundSteps<P>)
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    if constexpr (HasPerimeter<P>) {
      if (!graph.weighted() && graph.searchable_backwards()) {
        return AimAtPerimeter(graph, max_path_steps, budget);
      }
    }
    if constexpr (!HasPerimeter<P> || HasCosts<P> || HasFacts<P>) {
      const auto sources = graph.weighted() ? Heuristic<P>::kAll : Heuristic<P>::kLowerBound;
      const Heuristic<P> heuristic(graph, sources, budget);
      return BestFirstSearch<P, WaysByHash<P>, OpenList>(graph, heuristic, budget)
          .Run(max_path_steps);
    }
    return {SearchResult::kInapplicable};
  }

 private:
  // A wider perimeter saves expansions but makes each slower. So a search that goes on for long
  // starts again with a wider one, until its rim costs about as much as slow rules do.
  template <typename P>
  static SearchResult AimAtPerimeter(const PuzzleGraph<P>& graph, Steps max_path_steps,
                                     Budget& budget) {
    using Search = BestFirstSearch<P, WaysByHash<P>, OpenList, Perimeter<P>>;
    constexpr StateId kMaxWidth = 8192;
    Perimeter perimeter(graph, budget);
    SearchResult result;
    const auto search = [&] { result = Search(graph, perimeter, budget).Run(max_path_steps); };
    for (StateId width = 128;; width *= 4) {
      if (!RunWithAllowance(budget, width <= kMaxWidth ? width : kNoAllowance, search)) {
        return result;
      }
      if (!perimeter.Widen(width)) return SearchResult::Exhausted(budget);
    }
  }
};

// By cost alone, plus any LowerBound.
struct Dijkstra {
  // Up to here, an array by rank is used in place of a hash table.
  static constexpr uint64_t kMaxRanks = 1 << 24;

  static constexpr Algorithm kAlgorithm = {
      .name = "dijkstra",
      .applies = ToAnyInstance,
      .suits = [](const Profile& profile) { return profile.weighted; },
      .reads_tables = true,
      .traces_cheaply = true};

  template <HasCosts P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const Heuristic<P> heuristic(graph, Heuristic<P>::kLowerBound, budget);
    if constexpr (HasRanks<P> && !HasLeaps<P>) {
      // The path is the same either way, so the budget may have a say.
      const uint64_t ranks = graph.CountRanks();
      if (ranks <= kMaxRanks && budget.memory().Fits(2 * ranks * sizeof(WayByMoves))) {
        return BestFirstSearch<P, WaysByRank<P>, CostQueue>(graph, heuristic, budget)
            .Run(max_path_steps);
      }
    }
    using Queue = std::conditional_t<HasLeaps<P>, OpenList, CostQueue>;
    return BestFirstSearch<P, WaysByHash<P>, Queue>(graph, heuristic, budget).Run(max_path_steps);
  }

  // With ranks or a bound, a search for each move is quicker.
  template <HasCosts P>
    requires HasFacts<P> || (!HasRanks<P> && !HasLowerBound<P>)
  static SearchResult
      MeasureMoves(const PuzzleGraph<P>& graph, MoveDistances& after, Budget& budget) {
    if (graph.facts().ranks || graph.facts().lower_bound) return {SearchResult::kInapplicable};
    return MeasureByMapping(graph, after, budget);
  }
};

}  // namespace puzzled::internal
