// The two directions of a breadth-first search over hashed states, a layer at a time.

#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/waves/recent_filter.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// From the start. Each layer is in the order of its states' first shortest paths.
template <typename P>
class ForwardWave {
 public:
  using State = StateOf<P>;

  ForwardWave(const PuzzleGraph<P>& graph, Budget& budget)
      : graph_(graph), budget_(budget), seen_(budget) {
    seen_.Insert(graph.start(), 0);
  }

  Steps depth() const { return depth_; }
  StateId size() const { return seen_.size(); }
  StateId layer_size() const { return seen_.size() - layer_begin_; }
  StateId layer_begin() const { return layer_begin_; }
  const State& state(StateId id) const { return seen_.state(id); }

  // The first state of the last layer that is `wanted`.
  std::optional<StateId> FindInLayer(auto wanted) const {
    for (StateId id = layer_begin_; id < seen_.size() && budget_.Tick(); ++id) {
      if (wanted(seen_.state(id))) return id;
    }
    return std::nullopt;
  }

  // Adds the next layer, but stops at its first state that is `wanted`, or when the budget does.
  std::optional<StateId> Advance(auto wanted) {
    std::optional<StateId> found;
    const auto arrive = [&](const State& state, StateId parent) {
      if (!found && seen_.Insert(state, parent) && wanted(state)) found = seen_.size() - 1;
    };
    const StateId begin = std::exchange(layer_begin_, seen_.size());
    ++depth_;
    if constexpr (SmallState<State>) {
      if (seen_.size() >= kWorthFiltering) {
        ExpandFiltered(begin, found, arrive);
        return found;
      }
    }
    for (StateId id = begin; id < layer_begin_ && !found && budget_.Expand(); ++id) {
      graph_.ForEachEdge(seen_.state(id), [&](Edge<State> edge) { arrive(edge.to, id); });
    }
    return found;
  }

  // The moves to a state of the last layer.
  Path PathTo(StateId id) const {
    Path path(depth_);
    for (auto move = path.rbegin(); move != path.rend(); ++move) {
      const StateId parent = seen_.label(id);
      *move = graph_.MoveBetween(seen_.state(parent), seen_.state(id));
      id = parent;
    }
    return path;
  }

 private:
  static constexpr StateId kWorthFiltering = 64;
  using Filter = RecentFilter<std::conditional_t<SmallState<State>, State, int>>;

  [[gnu::flatten]] void ExpandFiltered(StateId begin, const std::optional<StateId>& found,
                                       auto arrive) {
    if (filter_ == nullptr) {
      if (!filter_memory_.Grow(sizeof(Filter))) return;
      filter_ = std::make_unique<Filter>(graph_.start());
    }
    Filter& filter = *filter_;
    const auto flush = [&](size_t count) __attribute__((noinline)) {
      for (const auto& arrival : filter.arrivals(count)) seen_.Prefetch(arrival.state);
      for (const auto& arrival : filter.arrivals(count)) arrive(arrival.state, arrival.parent);
    };
    size_t count = 0;
    for (StateId id = begin; id < layer_begin_ && !found && budget_.Expand(); ++id) {
      graph_.ForEachEdge(seen_.state(id), [&](Edge<State> edge) {
        count = filter.Offer(edge.to, id, count);
        if (count == Filter::kCapacity) flush(std::exchange(count, 0));
      });
    }
    flush(count);
  }

  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  Reservation filter_memory_{budget_};
  std::unique_ptr<Filter> filter_;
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

  // Adds the next layer, or part of it if the budget stops.
  void Advance() {
    const StateId layer_end = seen_.size();
    ++depth_;
    for (StateId id = layer_begin_; id < layer_end && budget_.Expand(); ++id) {
      graph_.ForEachPredecessor(seen_.state(id), [&](const State& previous) {
        if (budget_.Tick()) seen_.Insert(previous, depth_);
      });
    }
    layer_begin_ = layer_end;
  }

 private:
  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  StateMap<State, uint32_t> seen_;  // Labelled with the distance.
  StateId layer_begin_ = 0;
  uint32_t depth_ = 0;
};

}  // namespace puzzled::internal
