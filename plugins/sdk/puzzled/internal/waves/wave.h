// The two directions of a breadth-first search over hashed states, a layer at a time.

#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/waves/filtered_expander.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// From the start. Each layer is in the order of its states' first shortest paths.
template <typename P>
class ForwardWave {
 public:
  using State = StateOf<P>;

  // For Advance, to finish the layer.
  struct NoneWanted {
    bool operator()(const State& /*state*/) const { return false; }
  };

  ForwardWave(const PuzzleGraph<P>& graph, Budget& budget)
      : graph_(graph), budget_(budget), seen_(budget) {
    seen_.Insert(graph.start(), 0);
  }

  Steps depth() const { return depth_; }
  StateId size() const { return seen_.size(); }
  StateId layer_size() const { return seen_.size() - layer_begin_; }
  StateId layer_begin() const { return layer_begin_; }
  const State& state(StateId id) const { return seen_.state(id); }

  std::optional<StateId> IdOf(const State& state) const { return seen_.Find(state); }

  // The first state of the last layer that is `wanted`. `foresee(state)` hears of each a little
  // before, so that it can fetch what that will read.
  template <typename Foresee = AnyCallback>
  std::optional<StateId> FindInLayer(auto wanted, Foresee foresee = {}) const {
    constexpr StateId kAtOnce = 64;
    std::optional<StateId> found;
    for (StateId id = layer_begin_; id < size() && !found && budget_.Tick(); id += kAtOnce) {
      found = Find(id, id + std::min(kAtOnce, size() - id), wanted, foresee);
    }
    return found;
  }

  // Adds the next layer, but stops soon after its first state that is `wanted`, or when the budget
  // does.
  template <typename Foresee = AnyCallback>
  std::optional<StateId> Advance(auto wanted, [[maybe_unused]] Foresee foresee = {}) {
    std::optional<StateId> found;
    const StateId begin = std::exchange(layer_begin_, seen_.size());
    ++depth_;
    if constexpr (SmallState<State>) {
      if (expander_.IsWorthIt(seen_)) {
        expander_.Expand(graph_, seen_, begin, layer_begin_, [&](auto batch) {
          const StateId first_new = seen_.size();
          seen_.InsertAll(batch, [](const auto& arrival) { return arrival.parent; });
          found = Find(first_new, seen_.size(), wanted, foresee);
          return !found;
        });
        return found;
      }
    }
    for (StateId id = begin; id < layer_begin_ && !found && budget_.Expand(); ++id) {
      graph_.ForEachEdge(seen_.state(id), [&](Edge<State> edge) {
        if (!found && seen_.Insert(edge.to, id) && wanted(edge.to)) found = seen_.size() - 1;
      });
    }
    return found;
  }

  // The moves to a state of the last layer.
  Path PathTo(StateId id) const {
    Path path(depth_);
    for (Steps step = depth_ - 1; step >= 0; --step) {
      const StateId parent = seen_.label(id);
      path[step] = graph_.MoveBetween(seen_.state(parent), seen_.state(id));
      id = parent;
    }
    return path;
  }

 private:
  std::optional<StateId> Find(StateId begin, StateId end, auto& wanted, auto& foresee) const {
    for (StateId id = begin; id < end; ++id) foresee(seen_.state(id));
    for (StateId id = begin; id < end; ++id) {
      if (wanted(seen_.state(id))) return id;
    }
    return std::nullopt;
  }

  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  FilteredExpander<P, /*kByReverseMoves=*/false> expander_{budget_};
  StateMap<State, StateId> seen_;  // Labelled with the parent.
  StateId layer_begin_ = 0;
  Steps depth_ = 0;
};

// From the goals.
template <SearchableBackwards P>
class BackwardWave {
 public:
  using State = StateOf<P>;

  BackwardWave(const PuzzleGraph<P>& graph, Budget& budget)
      : graph_(graph), budget_(budget), seen_(budget) {
    graph.ForEachGoal([&](const State& goal) { seen_.Insert(goal, 0); });
  }

  Steps depth() const { return depth_; }
  StateId size() const { return seen_.size(); }
  StateId layer_size() const { return seen_.size() - layer_begin_; }

  const State& state(StateId id) const { return seen_.state(id); }

  // Known for every state within depth() of a goal.
  std::optional<Steps> Distance(const State& state) const {
    const std::optional<StateId> id = seen_.Find(state);
    if (!id) return std::nullopt;
    return seen_.label(*id);
  }

  // Says that Distance is soon to be asked about the state.
  void Prefetch(const State& state) const {
    if (seen_.outgrows_cache()) seen_.Prefetch(state);
  }

  // Adds the next layer, or part of it if the budget stops.
  void Advance() {
    const StateId begin = std::exchange(layer_begin_, seen_.size());
    ++depth_;
    if constexpr (SmallState<State>) {
      if (expander_.IsWorthIt(seen_)) {
        expander_.Expand(graph_, seen_, begin, layer_begin_, [&](auto batch) {
          seen_.InsertAll(batch, [&](const auto& /*arrival*/) { return depth_; });
          return budget_.Tick();
        });
        return;
      }
    }
    for (StateId id = begin; id < layer_begin_ && budget_.Expand(); ++id) {
      graph_.ForEachPredecessor(seen_.state(id), [&](const State& previous) {
        if (budget_.Tick()) seen_.Insert(previous, depth_);
      });
    }
  }

 private:
  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  FilteredExpander<P, HasReverseMoves<P>> expander_{budget_};
  StateMap<State, uint32_t> seen_;  // Labelled with the distance.
  StateId layer_begin_ = 0;
  uint32_t depth_ = 0;
};

}  // namespace puzzled::internal
