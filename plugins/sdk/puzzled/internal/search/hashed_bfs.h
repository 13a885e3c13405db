#pragma once

#include <optional>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

// Breadth-first search, which needs nothing but the moves.
struct HashedBfs {
  static constexpr Algorithm kAlgorithm = {
      .name = "hashed-bfs", .keeps_move_order = true, .traces_cheaply = true};

  template <typename P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const auto is_goal = [&](const StateOf<P>& state) { return graph.IsGoal(state); };
    ForwardWave wave(graph, budget);
    std::optional<StateId> goal = wave.FindInLayer(is_goal);
    while (!goal && wave.layer_size() > 0 && !budget.stopped()) {
      budget.Prove(wave.depth() + 1);
      goal = wave.Advance(is_goal);
    }
    if (!goal) return SearchResult::Exhausted(budget);
    SearchResult result = {SearchResult::kSolved, wave.depth()};
    if (IsPathWanted<StateOf<P>>(result.steps, max_path_steps, budget)) {
      result.path = wave.PathTo(*goal);
    }
    return result;
  }

  template <typename P>
  static std::optional<Census> Explore(const PuzzleGraph<P>& graph, const Exploration& exploration,
                                       Budget& budget) {
    ForwardWave wave(graph, budget);
    StateId last_layer = 0;
    while (wave.layer_size() > 0 && !budget.stopped()) {
      exploration.on_layer(wave.layer_size());
      last_layer = wave.layer_begin();
      wave.Advance([](const StateOf<P>& /*state*/) { return false; });
    }
    Census census;
    for (StateId id = last_layer; id < wave.size() && !budget.stopped(); ++id) {
      if (census.farthest.size() == Census::kMostFarthest) break;
      census.farthest.push_back(graph.Text(wave.state(id)));
    }
    return census;
  }
};

}  // namespace puzzled::internal
