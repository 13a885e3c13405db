#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/descent.h"
#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

// Two breadth-first searches, from the start and from the goals. The side with the smaller layer
// goes on, until they meet.
template <SearchableBackwards P>
class NearestMeeting {
 public:
  NearestMeeting(const PuzzleGraph<P>& graph, Budget& budget)
      : graph_(graph),
        budget_(budget),
        forward_(graph, graph.symmetric(), {.paths = true, .look_ups = true}, budget),
        backward_(graph, budget) {}

  SearchResult Run(Steps max_path_steps) {
    const std::optional<Id> meeting = Meet();
    if (!meeting) return SearchResult::Exhausted(budget_);
    const Steps steps = forward_.depth() + backward_.depth();
    if (!IsPathWanted<State>(steps, max_path_steps, budget_)) return {SearchResult::kSolved, steps};
    std::optional<Path> path = PathThrough(*meeting);
    if (!path) return {SearchResult::kGaveUp};
    return {SearchResult::kSolved, steps, std::move(path)};
  }

  // For moves that can be undone. A move then leads one step nearer, as near, or one step farther,
  // and one more layer is enough to tell which.
  SearchResult MeasureMoves(MoveDistances& after) {
    finishes_layers_ = true;
    const std::optional<Id> meeting = Meet();
    if (!meeting) return SearchResult::Exhausted(budget_);
    const std::optional<Path> path = PathThrough(*meeting);
    if (!path) return {SearchResult::kGaveUp};
    const Steps steps = std::ssize(*path);
    if (steps == 0) return {SearchResult::kSolved, steps};
    after.resize(path->front() + 1);
    after.back() = Length::OfSteps(steps - 1);

    Advance();
    if (budget_.stopped()) return {SearchResult::kSolved, steps};
    ZeroedArray<uint32_t> distances(forward_.size(), budget_);
    if (budget_.stopped() || !SpreadTowardsStart(distances)) return {SearchResult::kSolved, steps};
    after.clear();
    graph_.ForEachEdge(graph_.start(), [&](Edge<State> edge) {
      const uint32_t spread = distances[*forward_.IdOf(edge.to)];
      const Steps beyond_wave = spread != 0 ? Steps{spread} : steps + 1;
      after.emplace_back(Length::OfSteps(backward_.Distance(edge.to).value_or(beyond_wave)));
    });
    return {SearchResult::kSolved, steps};
  }

 private:
  using State = StateOf<P>;
  using Id = typename ForwardWave<P>::Id;

  // The first state of the forward layer that the backward wave has. Nullopt if there is none, or
  // if the budget stops.
  std::optional<Id> Meet() {
    std::optional<Id> meeting = forward_.FindInLayer(Meets());
    while (!meeting && forward_.layer_size() > 0 && backward_.layer_size() > 0 &&
           !budget_.stopped()) {
      budget_.Prove(forward_.depth() + backward_.depth() + 1);
      meeting = Advance();
    }
    return budget_.stopped() ? std::nullopt : meeting;
  }

  auto Meets() const {
    return [this](const State& state) { return backward_.Distance(state).has_value(); };
  }

  std::optional<Id> Advance() {
    const auto foresee = [&](const State& state) { backward_.Prefetch(state); };
    if (forward_.size() >= kHeadStart && forward_.layer_size() > backward_.layer_size()) {
      backward_.Advance();
      return forward_.FindInLayer(Meets(), foresee);
    }
    if (!finishes_layers_) return forward_.Advance(Meets(), foresee);
    layer_ends_.push_back(forward_.size());
    forward_.Advance();
    return forward_.FindInLayer(Meets(), foresee);
  }

  std::optional<Path> PathThrough(Id meeting) const {
    const auto distance = [&](const State& state) { return backward_.Distance(state); };
    Path path = forward_.PathTo(meeting);
    if (!Descend(graph_, forward_.state(meeting), backward_.depth(), distance, budget_, path)) {
      return std::nullopt;
    }
    return path;
  }

  // Carries the backward search on through the forward wave, but only along the paths that are at
  // most one step too long. `distances` is by the forward ids, and stays 0 for all other states.
  bool SpreadTowardsStart(ZeroedArray<uint32_t>& distances) {
    std::vector<StateId> layer;
    const Steps depth = forward_.depth();
    for (StateId id = depth < 2 ? 0 : layer_ends_[depth - 2]; id < forward_.size(); ++id) {
      if (!budget_.Tick()) return false;
      if (backward_.Distance(forward_.state(id)) == backward_.depth()) layer.push_back(id);
    }
    for (Steps allowed = depth - 1; allowed > 0; --allowed) {
      for (const StateId id : std::exchange(layer, {})) {
        if (!budget_.Expand()) return false;
        graph_.ForEachEdge(forward_.state(id), [&](Edge<State> edge) {
          const std::optional<StateId> before = forward_.IdOf(edge.to);
          if (!before || *before >= layer_ends_[allowed] || distances[*before] != 0) return;
          distances[*before] = backward_.depth() + depth - allowed;
          layer.push_back(*before);
        });
      }
    }
    return true;
  }

  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  ForwardWave<P> forward_;
  BackwardWave<P> backward_;
  bool finishes_layers_ = false;
  std::vector<StateId> layer_ends_;  // Of the forward layers but the last, if they are finished.
};

// It keeps to move order, because the forward layer is in that order and the rest of the path is a
// descent.
struct BidirectionalBfs {
  static constexpr Algorithm kAlgorithm = {
      .name = "bidirectional-bfs",
      .applies =
          [](const Profile& profile) { return !profile.weighted && profile.searchable_backwards; },
      .keeps_move_order = true,
      .traces_cheaply = true};

  template <SearchableBackwards P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    return NearestMeeting<P>(graph, budget).Run(max_path_steps);
  }

  template <SearchableBackwards P>
    requires Reversible<P>
  static SearchResult MeasureMoves(const PuzzleGraph<P>& graph, MoveDistances& after,
                                   Budget& budget) {
    if (!graph.facts().reversible) return {SearchResult::kInapplicable};
    return NearestMeeting<P>(graph, budget).MeasureMoves(after);
  }
};

}  // namespace puzzled::internal
