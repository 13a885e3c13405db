#pragma once

#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/store/expander.h"
#include "puzzled/internal/store/trail.h"

namespace puzzled::internal {

// What the user of a wave will ask of it. It keeps no more than that takes.
struct WaveNeeds {
  bool paths = false;
  bool look_ups = false;  // Of any state, and not only of the last layer.
};

// The part of a breadth-first search that runs on packed states. It takes over from a Wave that
// has grown large, and numbers the states just as that would have.
class PackedWave {
 public:
  // Returns the place of the first state that is wanted, if any is.
  using Find = absl::FunctionRef<std::optional<size_t>(RecordSpan states)>;

  // The caller then seeds the store and indexes it.
  PackedWave(std::unique_ptr<PackedGraph> graph, size_t words, WaveNeeds needs, Budget& budget);

  StateStore& store() { return store_; }
  const StateStore& store() const { return store_; }

  // Adds the layer after the one that begins at `layer_begin`. It stops soon after the first state
  // that is wanted, and returns its id, or when the budget stops.
  std::optional<uint64_t> Advance(uint64_t layer_begin, Find find);

  // For a state that was not a seed.
  Trail::Arrival ArrivalAt(uint64_t id) const { return trail_[id - seeds_.value()]; }

 private:
  std::optional<uint64_t> Add(Batch& batch, Find find);

  const std::unique_ptr<PackedGraph> graph_;
  const WaveNeeds needs_;
  Budget& budget_;
  StateStore store_;
  Expander expander_{*graph_, store_, budget_};
  Trail trail_{budget_};
  std::optional<uint64_t> seeds_;
  uint64_t previous_layer_begin_ = 0;
};

}  // namespace puzzled::internal
