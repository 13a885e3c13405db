#pragma once

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/measure_by_mapping.h"
#include "puzzled/internal/search/walled_goal_check.h"
#include "puzzled/internal/waves/cost_wave.h"
#include "puzzled/internal/waves/leap_queue.h"

namespace puzzled::internal {

// Expands states in order of their cost plus their lower bound, if the puzzle has one, and by
// leaps if it has those. The bound need not be consistent: a state that is reached again by a
// better way is expanded again.
class Dijkstra {
 public:
  // Up to here, an array by rank is used in place of a hash table.
  static constexpr uint64_t kMostRanks = 1 << 24;

  static constexpr Algorithm kAlgorithm = {
      .name = "dijkstra", .heeds_costs = true, .reads_tables = true, .traces_cheaply = true};

  template <HasCosts P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    if constexpr (HasRanks<P>) {
      // The path is the same either way, so the budget may have a say.
      const uint64_t ranks = graph.CountRanks();
      if (ranks <= kMostRanks && budget.Fits(2 * ranks * sizeof(BestWay))) {
        RankMap<P> map(graph, budget);
        if (budget.stopped()) return {SearchResult::kGaveUp};
        return Search(graph, map, max_path_steps, budget);
      }
    }
    StateMap<StateOf<P>, BestWay> map(budget);
    return Search(graph, map, max_path_steps, budget);
  }

  // With ranks or a bound, a search for each move is quicker.
  template <HasCosts P>
    requires(!HasRanks<P> && !HasLowerBound<P>)
  static SearchResult Measure(const PuzzleGraph<P>& graph, MoveDistances& after, Budget& budget) {
    return MeasureByMapping(graph, after, budget);
  }

 private:
  template <typename P, typename Map>
  static SearchResult Search(const PuzzleGraph<P>& graph, Map& map, Steps max_path_steps,
                             Budget& budget) {
    using State = StateOf<P>;
    CostWave<Map, std::conditional_t<HasLeaps<P>, LeapQueue, CostQueue>> wave(map, budget);
    WalledGoalCheck<P> walled(graph, budget);
    Reach(graph, wave, graph.start(), {}, 0);
    for (StateId expanded = 0; !budget.stopped(); ++expanded) {
      const std::optional<StateId> id = wave.Next();
      if (!id) break;
      const Length length = Checked(wave.length(*id));
      const State& state = map.state(*id);
      if (graph.IsGoal(state)) {
        SearchResult result = SearchResult::Of(length, graph.weighted());
        if (IsPathWanted<State>(length.steps, max_path_steps, budget)) {
          result.path = Trace(graph, map, wave, *id);
        }
        return result;
      }
      budget.Prove(wave.estimate());
      if (!budget.Expand() || (HasLowerBound<P> && walled.Proved(expanded))) break;
      Expand(graph, wave, state, length, *id, budget);
    }
    return SearchResult::Exhausted(budget);
  }

  template <typename P>
  [[gnu::flatten]] static void Expand(const PuzzleGraph<P>& graph, auto& wave,
                                      const StateOf<P>& state, Length length, StateId id,
                                      Budget& budget) {
    const auto wanted = [&] { return budget.Tick(); };
    graph.ForEachLongEdge(state, wanted, [&](Edge<StateOf<P>> edge) {
      Reach(graph, wave, edge.to, {AddSteps(length.cost, edge.cost), length.steps + edge.steps},
            id);
    });
  }

  template <typename P>
  static void Reach([[maybe_unused]] const PuzzleGraph<P>& graph, auto& wave,
                    const StateOf<P>& state, Length length, StateId parent) {
    const std::optional<StateId> id = wave.Improve(state, length, parent);
    if (!id) return;
    Steps bound = 0;
    if constexpr (HasLowerBound<P>) bound = graph.LowerBound(state);
    if (bound != kDeadEnd) wave.Enqueue(*id, length, AddSteps(length.cost, bound));
  }

  template <typename P>
  static Path Trace(const PuzzleGraph<P>& graph, const auto& map, const auto& wave, StateId goal) {
    const std::vector<StateId> back = wave.WayBack(goal);
    Path path;
    for (size_t at = back.size() - 1; at > 0; --at) {
      const StateOf<P>& from = map.state(back[at]);
      const StateOf<P>& to = map.state(back[at - 1]);
      const Length leg = wave.length(back[at - 1]) - wave.length(back[at]);
      const MoveIndex move = HasLeaps<P> ? Edge<StateOf<P>>::kLeap : graph.MoveBetween(from, to);
      graph.AppendMoves(from, {to, move, leg.cost, leg.steps}, path);
    }
    if (std::ssize(path) != wave.length(goal).steps) {
      throw Contradiction("a bound is above the least cost, and hid a better path");
    }
    return path;
  }
};

}  // namespace puzzled::internal
