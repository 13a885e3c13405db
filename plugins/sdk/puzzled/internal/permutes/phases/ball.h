#pragma once

#include <cstdint>
#include <span>

#include "puzzled/internal/permutes/phases/phase.h"
#include "puzzled/internal/tables/builder.h"

namespace puzzled::internal {

// The distances of the colourings that are within some radius of a phase's goal, by their hashes.
// It keeps only a part of each hash, so very seldom it takes one colouring for another. That makes
// it fit only for searches that prove nothing. It refers to its words.
class Ball {
 public:
  // The most colourings that it will hold, and the words that it takes for them.
  static uint64_t CountEntries(const Phase& phase);
  static uint64_t CountWords(const Phase& phase);

  // Goes outwards for as many whole layers as fit.
  static void Fill(const Phase& phase, std::span<uint64_t> words, BuildStatus& status);

  explicit Ball(std::span<const uint64_t> words)
      : radius_(static_cast<int>(words[0])),
        slots_(reinterpret_cast<const uint32_t*>(words.data() + 1), 2 * (words.size() - 1)) {}

  int radius() const { return radius_; }

  void Prefetch(uint64_t hash) const { __builtin_prefetch(&slots_[HomeOf(hash, slots_.size())]); }

  // The distance, or if it is not known, one more than the radius.
  int LeastDistance(uint64_t hash) const {
    const uint32_t slot = slots_[Probe(slots_, hash)];
    return slot == kEmpty ? radius_ + 1 : static_cast<int>(slot & kDistanceMask) - 1;
  }

 private:
  class Filler;

  // A slot has a part of the hash, and below it the distance, counted from 1.
  static constexpr uint32_t kEmpty = 0;
  static constexpr uint32_t kDistanceMask = 63;

  static size_t HomeOf(uint64_t hash, size_t slots) { return (hash >> 32) * slots >> 32; }
  static uint32_t TagOf(uint64_t hash) { return static_cast<uint32_t>(hash) & ~kDistanceMask; }

  // The slot that has the hash, or the empty one where it would go.
  static size_t Probe(std::span<const uint32_t> slots, uint64_t hash) {
    size_t at = HomeOf(hash, slots.size());
    while (slots[at] != kEmpty && (slots[at] & ~kDistanceMask) != TagOf(hash)) {
      at = at + 1 == slots.size() ? 0 : at + 1;
    }
    return at;
  }

  int radius_;
  std::span<const uint32_t> slots_;
};

}  // namespace puzzled::internal
