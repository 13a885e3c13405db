#include "puzzled/internal/waves/packed_wave.h"

#include <algorithm>
#include <utility>

namespace puzzled::internal {

PackedWave::PackedWave(std::unique_ptr<PackedGraph> graph, size_t words, WaveNeeds needs,
                       Budget& budget)
    : graph_(std::move(graph)),
      needs_(needs),
      budget_(budget),
      store_(words, {.ids = needs.look_ups, .members = graph_->merges()}, budget) {}

std::optional<uint64_t> PackedWave::Advance(uint64_t layer_begin, Find find) {
  const uint64_t layer_end = store_.size();
  if (!seeds_) seeds_ = layer_end;
  // Where moves can be undone, none leads further back than the layer before.
  if (graph_->reversible() && !needs_.look_ups) store_.ForgetBefore(previous_layer_begin_);
  previous_layer_begin_ = layer_begin;
  uint64_t next = layer_begin;
  while (next < layer_end && !budget_.stopped()) {
    store_.ForgetMembersBefore(next);
    for (Batch& batch : expander_.ExpandSome(next, layer_end)) {
      const std::optional<uint64_t> found = Add(batch, find);
      if (found || budget_.stopped()) return found;
      next += batch.states;
    }
  }
  return std::nullopt;
}

// It counts the expansions that a search of one state at a time would have made, so that whether an
// allowance is enough does not depend on the batches.
std::optional<uint64_t> PackedWave::Add(Batch& batch, Find find) {
  const uint64_t first_new = store_.size();
  if (!store_.Add(batch)) return std::nullopt;
  if (needs_.paths) trail_.Add(batch);
  const std::optional<size_t> found = find(store_.Between(first_new, store_.size()));
  size_t expanded = batch.states;
  if (found) {
    const auto parent = std::ranges::upper_bound(batch.ends, batch.arrivals()[*found]);
    expanded = parent - batch.ends.begin() + 1;
  }
  if (!budget_.Expand(expanded) || !found) return std::nullopt;
  return first_new + *found;
}

}  // namespace puzzled::internal
