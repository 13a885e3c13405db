#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/waves/state_hash.h"

namespace puzzled::internal {

// The best way by which a depth-first search has reached each state, as a number of steps or a
// Length. It grows while the budget has room to spare, and then forgets the deepest states to make
// way for new ones.
template <typename State, typename Distance>
class TranspositionTable {
 public:
  // If there is no room even for a small one, the budget stops, and nothing else may be called.
  explicit TranspositionTable(Budget& budget) : budget_(budget), memory_(budget) {
    if constexpr (kOwnsMemory) budget.memory().WatchHeap();
    if (memory_.Grow(kMinBuckets * sizeof(Bucket))) buckets_.resize(kMinBuckets);
  }

  bool has_forgotten() const { return has_forgotten_; }

  void Prefetch(uint64_t hash) const {
    const char* const bucket = reinterpret_cast<const char*>(&buckets_[IndexOf(hash)]);
    __builtin_prefetch(bucket);
    __builtin_prefetch(bucket + sizeof(Bucket) - 1);
  }

  // Whether the state is known by a way that is no longer.
  bool Knows(const State& state, uint64_t hash, Distance way) const {
    for (const Entry& entry : buckets_[IndexOf(hash)]) {
      if (entry.round != 0 && entry.state == state) return entry.way <= way;
    }
    return false;
  }

  // Records a visit. False if it is needless: there is a shorter way, or this round has been here
  // by one as short. Rounds count from 1.
  bool Improve(const State& state, uint64_t hash, Distance way, uint32_t round) {
    while (true) {
      Entry* deepest = nullptr;
      for (Entry& entry : buckets_[IndexOf(hash)]) {
        if (entry.round == 0) return Fill(entry, state, way, round);
        if (entry.state == state) {
          if (entry.way < way || (entry.way == way && entry.round == round)) return false;
          entry.way = way;
          entry.round = round;
          return true;
        }
        if (deepest == nullptr || entry.way > deepest->way) deepest = &entry;
      }
      if (!has_forgotten_ && Grow()) continue;
      has_forgotten_ = true;
      *deepest = {state, way, round};
      return true;
    }
  }

 private:
  struct Entry {
    State state = {};
    Distance way = {};
    uint32_t round = 0;  // 0 if it is empty.
  };
  using Bucket = std::array<Entry, 4>;

  static constexpr bool kOwnsMemory = !std::is_trivially_destructible_v<State>;
  static constexpr size_t kMinBuckets = 16;

  size_t IndexOf(uint64_t hash) const { return __uint128_t{hash} * buckets_.size() >> 64; }

  // A quarter of the memory is left for the search's stack.
  bool HasRoomFor(uint64_t bytes) const {
    return bytes + budget_.limits().memory / 4 <= budget_.memory().free();
  }

  bool Fill(Entry& entry, const State& state, Distance way, uint32_t round) {
    if (kOwnsMemory && !HasRoomFor(0)) {
      has_forgotten_ = true;
    } else {
      entry = {state, way, round};
    }
    return true;
  }

  // Each bucket splits into four, so none can overflow.
  bool Grow() {
    const uint64_t bytes = buckets_.size() * sizeof(Bucket);
    if (!HasRoomFor(4 * bytes) || !memory_.Grow(4 * bytes)) return false;
    std::vector<Bucket> old = std::exchange(buckets_, std::vector<Bucket>(4 * buckets_.size()));
    for (size_t index = 0; index < old.size() && budget_.Tick(); ++index) {
      for (Entry& entry : old[index]) {
        if (entry.round == 0) break;
        Entry* place = buckets_[IndexOf(HashState(entry.state))].data();
        while (place->round != 0) ++place;
        *place = std::move(entry);
      }
    }
    memory_.Shrink(bytes);
    return true;
  }

  Budget& budget_;
  Reservation memory_;
  std::vector<Bucket> buckets_;
  bool has_forgotten_ = false;
};

}  // namespace puzzled::internal
