#include "puzzled/internal/search/hashed_bfs.h"

namespace puzzled::internal {

std::optional<Census> HashedBfs::CountPacked(PackedGraph& graph, LayerReport& report,
                                             Budget& budget) {
  using Outcome = PackedWave::Outcome;
  Outcome outcome = Outcome::kWidened;
  while (outcome == Outcome::kWidened) {
    const std::optional<std::vector<uint64_t>> start = graph.Start();
    if (!start) return std::nullopt;
    PackedWave wave(graph, *start, budget);
    outcome = budget.stopped() ? Outcome::kStopped : Outcome::kAdvanced;
    for (Steps depth = 0; outcome == Outcome::kAdvanced; ++depth) {
      if (wave.ended()) return Census{wave.Least(Census::kMaxFarthest)};
      report.Add(depth, wave.layer_size());
      outcome = wave.Advance();
    }
  }
  if (outcome == Outcome::kTooWide) return std::nullopt;
  return Census();
}

}  // namespace puzzled::internal
