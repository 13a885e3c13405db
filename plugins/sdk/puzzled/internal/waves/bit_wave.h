#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/rules/ranked_graph.h"

namespace puzzled::internal {

using Bits = ZeroedArray<uint64_t>;

// Breadth-first search on bit arrays, a layer at a time: two bits a state, and one more for each
// thread. A thin layer is kept as a list too, so that a long narrow search does not scan the
// arrays. The layers are sets, so they are the same at any thread count.
class BitWave {
 public:
  // Beyond this, arrays are not worth trying.
  static constexpr uint64_t kMaxStates = uint64_t{1} << 36;

  // Arrays are whole cache lines.
  static constexpr size_t kLineWords = 8;
  static size_t WordsFor(uint64_t states) { return (states / 64 / kLineWords + 1) * kLineWords; }

  // What a wave on one thread needs.
  static uint64_t BytesFor(uint64_t states) {
    return WordsFor(states) * sizeof(uint64_t) * 49 / 16 + 64;
  }

  // More would not help.
  static uint32_t MaxThreadsFor(uint64_t states);

  // If there is no room, the budget stops, and nothing else may be called.
  BitWave(const RankedGraph& graph, Budget& budget);

  // Takes on as many of the granted threads as leave `bytes_to_spare` in the budget.
  void AddThreads(uint64_t bytes_to_spare = 0);

  // Adds a rank to the first layer.
  void Seed(uint64_t rank);

  // Goes on from where another wave over the same graph was, instead.
  void Restore(Steps depth, const uint64_t* seen, const uint64_t* layer);

  // Moves to the next layer. False if the budget stopped first.
  bool Advance();

  // Calls `visit(word, bits)` with the layer's ranks, in no fixed order. False if the budget
  // stopped.
  bool ForEachWord(const std::function<void(size_t word, uint64_t bits)>& visit);

  // The layer's first few ranks.
  std::vector<uint64_t> Least(size_t count) const;

  Steps depth() const { return depth_; }
  uint64_t layer_size() const { return layer_size_; }
  std::span<const uint64_t> seen() const { return {&seen_[0], words_}; }
  std::span<const uint64_t> layer() const { return {&layer_[0], words_}; }

 private:
  void AdvanceThin();
  void AdvanceThick();
  uint64_t Merge(size_t begin, size_t end);
  void ForEachBlock(const std::function<void(size_t member, size_t begin, size_t end)>& work);

  bool thin() const { return list_.size() == layer_size_; }

  const RankedGraph& graph_;
  Budget& budget_;
  const size_t words_;
  const size_t max_listed_;
  Bits seen_, layer_;
  std::deque<Bits> next_;  // One for each thread, which is far quicker than atomic writes to one.
  Reservation lists_;
  std::vector<uint64_t> list_;
  Steps depth_ = 0;
  uint64_t layer_size_ = 0;
  uint64_t seen_size_ = 0;
};

}  // namespace puzzled::internal
