#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "puzzled/internal/budget/chunked_vector.h"
#include "puzzled/internal/budget/verdict.h"
#include "puzzled/internal/rules/moves.h"
#include "puzzled/internal/search/perimeter.h"
#include "puzzled/internal/waves/state_map.h"
#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

// The states that A* has yet to expand, best first: a binary heap within a budget.
class OpenList {
 public:
  struct Item {
    Steps estimate;  // Of the whole path through this state.
    Steps steps;     // From the start.
    StateId id;

    // Among equal estimates the deepest goes first, as it has the least left to do.
    bool operator<(const Item& other) const {
      return std::tie(estimate, other.steps, id) < std::tie(other.estimate, steps, other.id);
    }
  };

  explicit OpenList(Budget& budget) : heap_(budget) {}

  bool empty() const { return heap_.empty(); }

  void Push(Item item) {
    if (heap_.Push(item)) SiftUp(heap_.size() - 1, item);
  }

  Item Pop() {
    const Item best = heap_[0];
    const Item last = heap_.Pop();
    size_t hole = 0;
    for (size_t child = 1; child < heap_.size(); hole = child, child = 2 * child + 1) {
      if (child + 1 < heap_.size() && heap_[child + 1] < heap_[child]) ++child;
      heap_[hole] = heap_[child];
    }
    if (!heap_.empty()) SiftUp(hole, last);
    return best;
  }

 private:
  void SiftUp(size_t hole, Item item) {
    for (; hole > 0 && item < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = item;
  }

  ChunkedVector<Item> heap_;
};

// Floods slowly back from the goals beside A*. When they are walled in, that proves in a few steps
// what A* would learn only by searching everything else.
template <typename P>
class WalledGoalCheck {
 public:
  WalledGoalCheck(const P& /*puzzle*/, Budget& /*budget*/) {}
  bool Proved(StateId /*states_seen*/) { return false; }
};

template <SearchableBackwards P>
class WalledGoalCheck<P> {
 public:
  WalledGoalCheck(const P& puzzle, Budget& budget)
      : start_(puzzle.Start()), wave_(puzzle, budget) {}

  // Keeps pace with a search that has seen this many states.
  bool Proved(StateId states_seen) {
    constexpr StateId kPace = 64;
    if (wave_.size() > states_seen / kPace || wave_.Distance(start_)) return false;
    wave_.Advance();
    return wave_.layer_size() == 0;
  }

 private:
  StateOf<P> start_;
  BackwardWave<P> wave_;
};

// Best-first search under a lower bound, by leaps if the puzzle has them. The bound need not be
// consistent: a state that is reached again by a shorter way is expanded again.
template <typename P, typename Bound>
class BestFirst {
 public:
  using State = StateOf<P>;

  BestFirst(const P& puzzle, const Bound& bound, Budget& budget)
      : puzzle_(puzzle), bound_(bound), budget_(budget), seen_(budget), open_(budget) {}

  Verdict Run(Path<State>& path) {
    WalledGoalCheck<P> walled(puzzle_, budget_);
    Reach(puzzle_.Start(), {0, 0});
    while (!open_.empty() && !budget_.stopped()) {
      const OpenList::Item best = open_.Pop();
      if (best.steps != seen_.label(best.id).steps) continue;  // A shorter way was found since.
      const State& state = seen_.state(best.id);
      if (IsGoal(puzzle_, state)) {
        if (path.MakeRoom(best.steps, budget_)) Trace(best.id, path);
        return {Verdict::kSolved, best.steps};
      }
      budget_.Prove(best.estimate);
      if (!budget_.Expand() || walled.Proved(seen_.size())) break;
      if constexpr (HasLeaps<P>) {
        puzzle_.Leaps(state, Leap{*this, best});
      } else {
        ForEachSuccessor(puzzle_, state,
                         [&](const State& next) { Reach(next, {best.steps + 1, best.id}); });
      }
    }
    return Verdict::Exhausted(budget_);
  }

 private:
  struct Arrival {
    Steps steps;
    StateId parent;
  };

  // What a puzzle's Leaps is given.
  struct Leap {
    bool Wanted() const { return search.budget_.Tick(); }
    void operator()(const State& next, Steps steps) const {
      if (Wanted()) search.Reach(next, {from.steps + steps, from.id});
    }

    BestFirst& search;
    const OpenList::Item& from;
  };

  void Reach(const State& state, Arrival arrival) {
    std::optional<StateId> id = seen_.Find(state);
    if (!id) {
      if (!seen_.Insert(state, arrival)) return;
      id = seen_.size() - 1;
    } else if (arrival.steps < seen_.label(*id).steps) {
      seen_.label(*id) = arrival;
    } else {
      return;
    }
    open_.Push({arrival.steps + bound_(state), arrival.steps, *id});
  }

  void Trace(StateId id, Path<State>& path) const {
    path.states[0] = puzzle_.Start();
    for (; id != 0; id = seen_.label(id).parent) {
      const auto [steps, parent] = seen_.label(id);
      path.states[steps] = seen_.state(id);
      if constexpr (HasLeaps<P>) {
        State at = seen_.state(parent);
        for (Steps step = seen_.label(parent).steps + 1; step < steps; ++step) {
          path.states[step] = at = puzzle_.Stride(seen_.state(parent), seen_.state(id), at);
        }
      }
    }
  }

  const P& puzzle_;
  const Bound& bound_;
  Budget& budget_;
  StateMap<State, Arrival> seen_;
  OpenList open_;
};

template <HasLowerBound P>
Verdict AStar(const P& puzzle, Budget& budget, Path<StateOf<P>>& path) {
  if constexpr (HasPerimeter<P>) {
    // A wider perimeter saves expansions but makes each slower. So a search that goes on for long
    // starts again with a wider one, until its rim costs about as much as slow rules do.
    constexpr StateId kWidest = 8192;
    Perimeter perimeter(puzzle, budget);
    for (StateId width = 128;; width *= 4) {
      if (width <= kWidest) budget.Allow(width);
      const Verdict verdict = BestFirst(puzzle, perimeter, budget).Run(path);
      if (!budget.EndAllowance()) return verdict;
      if (!perimeter.Widen(width)) return Verdict::Exhausted(budget);
    }
  } else {
    const auto bound = [&](const StateOf<P>& state) -> Steps { return puzzle.LowerBound(state); };
    return BestFirst(puzzle, bound, budget).Run(path);
  }
}

}  // namespace puzzled::internal
