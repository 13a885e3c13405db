// The slots of a hash table of records.

#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <span>

namespace puzzled::internal {

inline constexpr uint32_t kEmptySlot = 0;
inline constexpr uint32_t kBucketSlots = 8;

// The compiler turns these into the processor's own vectors, if it has any.
using SlotLanes [[gnu::vector_size(kBucketSlots / 2 * sizeof(uint32_t))]] = uint32_t;

struct BucketLanes {
  SlotLanes low;
  SlotLanes high;
};

// Where the search for a record begins, and what it looks for.
struct SlotKey {
  uint32_t bucket;
  uint32_t tag;
};

// Open addressing, in buckets that fill from their first slot. A slot has a record's place in the
// list, counted from 1, and above that as many bits of its hash as there is room for. Records have
// kWords words, or if that is 0, `record_words`. A loop takes a copy, which no write can alias.
template <size_t kWords>
struct SlotTable {
  size_t words() const { return kWords != 0 ? kWords : record_words; }
  uint32_t* SlotsOf(uint32_t bucket) const { return slots + size_t{bucket} * kBucketSlots; }
  uint32_t After(uint32_t bucket) const { return bucket + 1 == bucket_count ? 0 : bucket + 1; }
  bool IsFull(uint32_t bucket) const { return SlotsOf(bucket)[kBucketSlots - 1] != kEmptySlot; }
  uint32_t PlaceIn(uint32_t slot) const { return (slot & place_mask) - 1; }

  bool Equal(const uint64_t* a, const uint64_t* b) const {
    uint64_t difference = 0;
    for (size_t word = 0; word < words(); ++word) difference |= a[word] ^ b[word];
    return difference == 0;
  }

  // Returns the record's key, and asks for its bucket.
  SlotKey Fetch(const uint64_t* record) const {
    uint64_t hash = 0;
    for (size_t word = 0; word < words(); ++word) {
      hash = (hash ^ record[word]) * 0x9E37'79B9'7F4A'7C15;
      hash ^= hash >> 32;
    }
    hash *= 0xD6E8'FEB8'6659'FD93;
    const auto bucket = static_cast<uint32_t>((hash >> 32) * bucket_count >> 32);
    __builtin_prefetch(SlotsOf(bucket));
    return {bucket, static_cast<uint32_t>(hash) & ~place_mask};
  }

  // Of the slots in the key's bucket that have its tag, that of the newest record, or kEmptySlot.
  uint32_t NewestMatch(SlotKey key) const {
    const auto larger = [](SlotLanes a, SlotLanes b) { return a > b ? a : b; };
    const auto [low, high] = LanesOf(key.bucket);
    SlotLanes found =
        larger(low & ((low & ~place_mask) == key.tag), high & ((high & ~place_mask) == key.tag));
    found = larger(found, __builtin_shufflevector(found, found, 2, 3, 0, 1));
    return std::max(uint32_t{found[0]}, uint32_t{found[1]});
  }

  // The first empty slot, in that bucket or after it.
  uint32_t& FreeSlot(uint32_t bucket) const {
    while (IsFull(bucket)) bucket = After(bucket);
    const auto [low, high] = LanesOf(bucket);
    SlotLanes taken = -(low != kEmptySlot) - (high != kEmptySlot);  // A true comparison gives -1.
    taken += __builtin_shufflevector(taken, taken, 2, 3, 0, 1);
    return SlotsOf(bucket)[taken[0] + taken[1]];
  }

  // What the record's slot holds, or kEmptySlot if it has none.
  uint32_t Find(const uint64_t* record, SlotKey key, const uint64_t* records) const {
    const auto holds_it = [&](uint32_t slot) {
      return Equal(records + PlaceIn(slot) * words(), record);
    };
    for (;; key.bucket = After(key.bucket)) {
      if (const uint32_t newest = NewestMatch(key); newest != kEmptySlot) {
        if (holds_it(newest)) return newest;
        for (const uint32_t slot : std::span(SlotsOf(key.bucket), kBucketSlots)) {
          const bool has_tag = slot != kEmptySlot && (slot & ~place_mask) == key.tag;
          if (has_tag && holds_it(slot)) return slot;
        }
      }
      if (!IsFull(key.bucket)) return kEmptySlot;
    }
  }

  // Adds a record that it does not have, while other threads do so too.
  void PutAtomically(SlotKey key, uint32_t place) const {
    for (;; key.bucket = After(key.bucket)) {
      for (uint32_t& plain : std::span(SlotsOf(key.bucket), kBucketSlots)) {
        const std::atomic_ref slot(plain);
        uint32_t seen = slot.load(std::memory_order_relaxed);
        if (seen == kEmptySlot && slot.compare_exchange_strong(seen, key.tag | (place + 1))) return;
      }
    }
  }

  BucketLanes LanesOf(uint32_t bucket) const {
    SlotLanes low;
    SlotLanes high;
    std::memcpy(&low, SlotsOf(bucket), sizeof low);
    std::memcpy(&high, SlotsOf(bucket) + kBucketSlots / 2, sizeof high);
    return {low, high};
  }

  uint32_t* slots;
  uint32_t bucket_count;
  uint32_t place_mask;
  size_t record_words;
};

}  // namespace puzzled::internal
