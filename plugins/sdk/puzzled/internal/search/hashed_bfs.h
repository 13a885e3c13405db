#pragma once

#include <optional>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/measure_by_mapping.h"
#include "puzzled/internal/waves/wave.h"

namespace puzzled::internal {

// Breadth-first search, which needs nothing but the moves.
class HashedBfs {
 public:
  static constexpr Algorithm kAlgorithm = {
      .name = "hashed-bfs", .keeps_move_order = true, .traces_cheaply = true};

  template <typename P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const auto is_goal = [&](const StateOf<P>& state) { return graph.IsGoal(state); };
    const WaveNeeds needs = {.paths = max_path_steps != kPathNotWanted};
    ForwardWave<P> wave(graph, graph.symmetric(), needs, budget);
    std::optional<uint64_t> goal = wave.FindInLayer(is_goal);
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
  static SearchResult MeasureMoves(const PuzzleGraph<P>& graph, MoveDistances& after,
                                   Budget& budget) {
    return MeasureByMapping(graph, after, budget);
  }

  template <typename P>
  static std::optional<Census> Explore(const PuzzleGraph<P>& graph, const Exploration& exploration,
                                       Budget& budget) {
    ForwardWave<P> wave(graph, exploration.merges, {}, budget);
    std::vector<StateOf<P>> farthest;
    while (wave.layer_size() > 0 && !budget.stopped()) {
      exploration.on_layer(wave.layer_size());
      farthest.resize(std::min<uint64_t>(wave.layer_size(), Census::kMaxFarthest));
      for (size_t index = 0; index < farthest.size(); ++index) {
        farthest[index] = wave.state(wave.layer_begin() + index);
      }
      wave.Advance();
    }
    Census census;
    if (budget.stopped()) return census;
    for (const StateOf<P>& state : farthest) census.farthest.push_back(graph.Text(state));
    return census;
  }
};

}  // namespace puzzled::internal
