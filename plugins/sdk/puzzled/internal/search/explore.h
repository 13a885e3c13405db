// Counts the states at each distance from the start.

#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "puzzled/internal/search/census.h"
#include "puzzled/internal/waves/bit_wave.h"
#include "puzzled/internal/waves/wave.h"
#include "puzzled/parameters.h"

namespace puzzled::internal {

template <typename P>
Census ExploreHashed(const P& puzzle, Budget& budget, const OnLayer& on_layer) {
  ForwardWave wave(puzzle, budget);
  StateId last_layer = 0;
  while (wave.layer_size() > 0 && !budget.stopped()) {
    on_layer(wave.layer_size());
    last_layer = wave.layer_begin();
    wave.Advance([](const StateOf<P>& /*state*/) { return false; });
  }
  Census census = {Strategy::kHashedBfs};
  for (StateId id = last_layer; id < wave.size() && !budget.stopped(); ++id) {
    if (census.farthest.size() == Census::kMostFarthest) break;
    census.farthest.push_back(puzzle.Text(wave.state(id)));
  }
  return census;
}

template <HasRanks P>
Census ExploreDense(const P& puzzle, Budget& budget, const OnLayer& on_layer) {
  Census census = {Strategy::kDenseBfs};
  const RankedGraphOf<P> graph(puzzle);
  BitWave wave(graph, budget);
  if (budget.stopped()) return census;
  wave.AddThreads();
  wave.Seed(graph.Start());
  std::vector<uint64_t> farthest;
  while (wave.layer_size() > 0) {
    on_layer(wave.layer_size());
    farthest = wave.Least(Census::kMostFarthest);
    if (!wave.Advance()) return census;
  }
  for (const uint64_t rank : farthest) census.farthest.push_back(puzzle.Text(puzzle.Unrank(rank)));
  return census;
}

template <typename P>
absl::StatusOr<Census> Explore(const P& puzzle, std::optional<Strategy> strategy, Budget& budget,
                               const OnLayer& on_layer) {
  if constexpr (HasRanks<P>) {
    // Where the arrays do not fit, hashing still gives the first layers.
    const auto states = static_cast<uint64_t>(puzzle.StateCount());
    if (states <= BitWave::kMostStates &&
        (strategy ? strategy == Strategy::kDenseBfs : budget.Fits(BitWave::BytesFor(states)))) {
      return ExploreDense(puzzle, budget, on_layer);
    }
  }
  if (!strategy || strategy == Strategy::kHashedBfs) return ExploreHashed(puzzle, budget, on_layer);
  return Invalid("strategy: ", Name(*strategy), " cannot explore this instance");
}

}  // namespace puzzled::internal
