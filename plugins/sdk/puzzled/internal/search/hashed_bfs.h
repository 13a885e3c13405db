#pragma once

#include <optional>

#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/measure_by_mapping.h"
#include "puzzled/internal/waves/packed_wave.h"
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
  static SearchResult Measure(const PuzzleGraph<P>& graph, MoveDistances& after, Budget& budget) {
    return MeasureByMapping(graph, after, budget);
  }

  // A census that turns out to be large starts again on packed states, if they can be packed.
  template <typename P>
  static std::optional<Census> Explore(const PuzzleGraph<P>& graph, const Exploration& exploration,
                                       Budget& budget) {
    LayerReport report = {exploration};
    if constexpr (Packable<StateOf<P>>) {
      const bool may_pack = budget.memory().Fits(PackedWave::kLeastMemory);
      if (auto census = CountPlain(graph, may_pack, report, budget)) return census;
      PackedGraphOf<P> packed(graph);
      if (auto census = CountPacked(packed, report, budget)) return census;
    }
    return CountPlain(graph, /*only_if_small=*/false, report, budget);
  }

 private:
  // Passes each layer on once, however often the count starts again.
  struct LayerReport {
    void Add(Steps depth, uint64_t states) {
      if (depth < reported) return;
      exploration.on_layer(states);
      ++reported;
    }

    const Exploration& exploration;
    Steps reported = 0;
  };

  template <typename P>
  static std::optional<Census> CountPlain(const PuzzleGraph<P>& graph, bool only_if_small,
                                          LayerReport& report, Budget& budget) {
    // Very thin layers would cost more in shards than they do here.
    constexpr StateId kMaxStates = 1 << 14;
    constexpr StateId kThinLayer = 64;
    ForwardWave wave(graph, budget);
    StateId last_layer = 0;
    while (wave.layer_size() > 0 && !budget.stopped()) {
      report.Add(wave.depth(), wave.layer_size());
      if (only_if_small && wave.size() > kMaxStates && wave.layer_size() > kThinLayer) {
        return std::nullopt;
      }
      last_layer = wave.layer_begin();
      wave.Advance(typename ForwardWave<P>::NoneWanted());
    }
    Census census;
    for (StateId id = last_layer; id < wave.size() && !budget.stopped(); ++id) {
      if (census.farthest.size() == Census::kMaxFarthest) break;
      census.farthest.push_back(graph.Text(wave.state(id)));
    }
    return census;
  }

  // Nullopt if a state is too large to pack.
  static std::optional<Census> CountPacked(PackedGraph& graph, LayerReport& report, Budget& budget);
};

}  // namespace puzzled::internal
