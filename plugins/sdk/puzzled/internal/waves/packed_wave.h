#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/budget/memory_pool.h"
#include "puzzled/internal/rules/packed_graph.h"
#include "puzzled/internal/waves/shard.h"

namespace puzzled::internal {

// Breadth-first search on packed states, a layer at a time, with no paths. Threads first sort the
// successors of a part of the layer by shard, and then each takes whole shards and drops the
// duplicates. The layers are sets, so they are the same at any thread count.
class PackedWave {
 public:
  // With less, most of the memory would go on the shards' first pages.
  static constexpr uint64_t kLeastMemory = uint64_t{8} << 20;

  enum class Outcome { kAdvanced, kStopped, kWidened, kTooWide };

  // Its first layer is the start. If there is no room, the budget stops.
  PackedWave(PackedGraph& graph, const std::vector<uint64_t>& start, Budget& budget);

  // Moves to the next layer, unless that is empty. If a state did not fit in a record, the wave is
  // spoilt; after kWidened, a new one will get further.
  Outcome Advance();

  // Whether the last Advance found nothing new.
  bool ended() const { return ended_; }
  uint64_t layer_size() const;

  // The texts of the layer's first few records, in the order of their bytes.
  std::vector<std::string> Least(size_t count) const;

 private:
  // What one thread has made of the layer so far.
  struct alignas(64) Sorter {
    explicit Sorter(MemoryPool& pool) : bins(pool) {}

    MappedPages bins;  // One for each shard.
    std::array<uint32_t, Shard::kCount> counts = {};
    std::vector<uint64_t> successors;  // Those from `sorted` to `found` are still to go into bins.
    size_t sorted = 0;
    size_t found = 0;
    size_t shard = 0;  // It has claimed the records from `next` to `end` of that shard's layer.
    size_t next = 0;
    size_t end = 0;
    bool misfit = false;  // A successor of the records from `next` on is too wide.
  };

  size_t TeamSize() const;
  template <size_t kWords>
  void Sweep();
  template <size_t kWords>
  void FillBins(Sorter& sorter, Budget& budget);
  template <size_t kWords>
  void EmptyBins(size_t members, Budget& budget);
  bool ExpandSome(Sorter& sorter, Budget& budget);

  PackedGraph& graph_;
  Budget& budget_;
  const size_t words_;
  MemoryPool pool_;
  std::deque<Shard> shards_;
  std::deque<Sorter> sorters_;
  size_t bin_size_ = 0;  // In records.
  std::atomic<size_t> shards_to_expand_ = 0;
  std::atomic<size_t> shards_to_fill_ = 0;
  std::atomic<bool> out_of_room_ = false;
  bool ended_ = false;
};

}  // namespace puzzled::internal
