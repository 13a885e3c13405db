#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/perimeter.h"
#include "puzzled/internal/search/walled_goal_check.h"
#include "puzzled/internal/waves/edge_batch.h"
#include "puzzled/internal/waves/open_list.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// Best-first search under a lower bound, by leaps if the puzzle has them. The bound need not be
// consistent: a state that is reached again by a shorter way is expanded again.
template <typename P, typename Bound>
class BestFirst {
 public:
  using State = StateOf<P>;

  // `bound(state)` is from 0 to kDeadEnd.
  BestFirst(const PuzzleGraph<P>& graph, const Bound& bound, Budget& budget)
      : graph_(graph), bound_(bound), budget_(budget), seen_(budget), open_(budget) {}

  SearchResult Run(Steps max_path_steps) {
    WalledGoalCheck<P> walled(graph_, budget_);
    Reach(graph_.start(), {});
    for (std::optional<Candidate> next = open_.Pop(); next && !budget_.stopped();
         next = open_.Pop()) {
      const Candidate best = *next;
      if (best.steps != seen_.label(best.id).steps) continue;  // A shorter way was found since.
      const State& state = seen_.state(best.id);
      if (graph_.IsGoal(state)) {
        SearchResult result = {SearchResult::kSolved, best.steps};
        if (IsPathWanted<State>(best.steps, max_path_steps, budget_)) result.path = Trace(best.id);
        return result;
      }
      budget_.Prove(best.estimate);
      if (!budget_.Expand() || walled.Proved(seen_.size())) break;
      if (const Candidate* const soon = open_.Peek()) seen_.PrefetchById(soon->id);
      batch_.ForEachLongEdge(graph_, state, seen_, budget_, [&](Edge<State> edge) {
        Reach(edge.to, {AddSteps(best.steps, edge.cost), best.id, edge.move});
      });
    }
    return SearchResult::Exhausted(budget_);
  }

 private:
  struct Arrival {
    Steps steps;
    StateId parent;
    MoveIndex move;
  };

  struct Candidate {
    // Among equal estimates the deepest goes first, as it has the least left to do.
    bool operator<(const Candidate& other) const {
      return std::tie(estimate, other.steps, id) < std::tie(other.estimate, steps, other.id);
    }

    Steps estimate;  // Of the whole path through this state.
    Steps steps;     // From the start.
    StateId id;
  };

  void Reach(const State& state, Arrival arrival) {
    std::optional<StateId> id = seen_.Find(state);
    if (id && arrival.steps >= seen_.label(*id).steps) return;
    const Steps estimate = AddSteps(arrival.steps, bound_(state));
    if (estimate == kDeadEnd) return;
    if (id) {
      seen_.label(*id) = arrival;
    } else if (seen_.Insert(state, arrival)) {
      id = seen_.size() - 1;
    } else {
      return;
    }
    open_.Push({estimate, arrival.steps, *id});
  }

  Path Trace(StateId goal) const {
    std::vector<StateId> way;
    for (StateId id = goal; id != 0; id = seen_.label(id).parent) way.push_back(id);
    std::reverse(way.begin(), way.end());
    Path path;
    for (const StateId id : way) {
      const Arrival& arrival = seen_.label(id);
      const Steps cost = arrival.steps - seen_.label(arrival.parent).steps;
      graph_.AppendMoves(seen_.state(arrival.parent), {seen_.state(id), arrival.move, cost, cost},
                         path);
    }
    if (std::ssize(path) != seen_.label(goal).steps) {
      throw Contradiction("a bound is above the distance, and hid a shorter path");
    }
    return path;
  }

  const PuzzleGraph<P>& graph_;
  const Bound& bound_;
  Budget& budget_;
  StateMap<State, Arrival> seen_;
  OpenList<Candidate> open_;
  EdgeBatch<State> batch_;
};

struct AStar {
  static constexpr Algorithm kAlgorithm = {
      .name = "a-star", .reads_tables = true, .traces_cheaply = true};

  template <HasLowerBound P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    if constexpr (HasPerimeter<P>) {
      // A wider perimeter saves expansions but makes each slower. So a search that goes on for long
      // starts again with a wider one, until its rim costs about as much as slow rules do.
      constexpr StateId kWidest = 8192;
      Perimeter perimeter(graph, budget);
      for (StateId width = 128;; width *= 4) {
        if (width <= kWidest) budget.Allow(width);
        SearchResult result = BestFirst(graph, perimeter, budget).Run(max_path_steps);
        if (!budget.EndAllowance()) return result;
        if (!perimeter.Widen(width)) return SearchResult::Exhausted(budget);
      }
    } else {
      const auto bound = [&](const StateOf<P>& state) { return graph.LowerBound(state); };
      return BestFirst(graph, bound, budget).Run(max_path_steps);
    }
  }
};

}  // namespace puzzled::internal
