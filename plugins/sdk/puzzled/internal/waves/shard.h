#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "puzzled/internal/budget/memory_pool.h"

namespace puzzled::internal {

// Records of kWords words, or if that is 0, of as many as `words` says.
template <size_t kWords>
struct RecordShape {
  size_t size() const { return kWords != 0 ? kWords : words; }

  uint64_t Hash(const uint64_t* record) const {
    uint64_t hash = 0x2D35'8DCC'AA6C'78A5;
    for (size_t word = 0; word < size(); ++word) {
      const __uint128_t product = __uint128_t{hash ^ record[word]} * 0x9E37'79B9'7F4A'7C15;
      hash = static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
    }
    return hash * 0xD6E8'FEB8'6659'FD93;
  }

  bool Equal(const uint64_t* a, const uint64_t* b) const {
    uint64_t difference = 0;
    for (size_t word = 0; word < size(); ++word) difference |= a[word] ^ b[word];
    return difference == 0;
  }

  void Copy(const uint64_t* from, uint64_t* to) const {
    std::memcpy(to, from, size() * sizeof(uint64_t));
  }

  size_t words;
};

// The states of a breadth-first search whose hashes begin with the same bits. There are few enough
// of them to stay in the cache while a batch of newcomers is checked against them.
class Shard {
 public:
  static constexpr int kHashBits = 8;
  static constexpr size_t kCount = size_t{1} << kHashBits;
  static size_t Of(uint64_t hash) { return hash >> (64 - kHashBits); }

  Shard(size_t words, MemoryPool& pool) : words_(words), records_(pool), slots_(pool) {}

  // The layer that is being expanded. It moves when records are added.
  size_t layer_size() const { return layer_end_ - layer_begin_; }
  const uint64_t* layer() const { return records_.as<uint64_t>() + layer_begin_ * words_; }

  size_t next_layer_size() const { return size_ - layer_end_; }

  // Moves on to the next layer. Where moves can be undone, none leads further back than the layer
  // before, so the rest may be forgotten.
  void BeginLayer(bool forget) {
    if (forget && layer_begin_ > 0) {
      std::memmove(records_.as<uint64_t>(), layer(), (size_ - layer_begin_) * words_ * 8);
      size_ -= layer_begin_;
      layer_end_ -= layer_begin_;
      capacity_ = 0;
    }
    layer_begin_ = layer_end_;
    layer_end_ = size_;
  }

  // Adds to the next layer those of the records that are new. False if there is no room.
  template <size_t kWords>
  bool Add(const uint64_t* records, size_t count) {
    const RecordShape<kWords> shape = {words_};
    for (size_t done = 0; done < count; done += kBatch) {
      if (size_ + kBatch > capacity_ && !MakeRoom(shape)) return false;
      AddBatch(shape, records + done * shape.size(), std::min(kBatch, count - done));
    }
    return true;
  }

 private:
  // A slot has eight bits of a record's hash, and its index counted from 1. So 0 is empty.
  static constexpr uint32_t kIndexMask = (1 << 24) - 1;
  static constexpr size_t kBatch = 32;

  static uint32_t TagOf(uint64_t hash) { return static_cast<uint32_t>(hash >> 16) << 24; }
  size_t HomeOf(uint64_t hash) const { return (hash << kHashBits >> 32) * slot_count_ >> 32; }

  // Each pass asks for the memory that the next one reads.
  void AddBatch(auto shape, const uint64_t* batch, size_t count) {
    uint32_t* const slots = slots_.as<uint32_t>();
    uint64_t* const records = records_.as<uint64_t>();
    const auto record_in = [&](uint32_t slot) {
      return records + ((slot & kIndexMask) - 1) * shape.size();
    };
    std::array<uint32_t, kBatch> homes;
    std::array<uint32_t, kBatch> tags;
    for (size_t i = 0; i < count; ++i) {
      const uint64_t hash = shape.Hash(batch + i * shape.size());
      homes[i] = HomeOf(hash);
      tags[i] = TagOf(hash);
      __builtin_prefetch(slots + homes[i]);
    }
    for (size_t i = 0; i < count; ++i) {
      __builtin_prefetch(records + (slots[homes[i]] & kIndexMask) * shape.size() - 1);
    }
    const size_t slot_count = slot_count_;
    uint32_t size = size_;
    for (size_t i = 0; i < count; ++i) {
      const uint64_t* const record = batch + i * shape.size();
      size_t at = homes[i];
      while (slots[at] != 0 &&
             ((slots[at] & ~kIndexMask) != tags[i] || !shape.Equal(record_in(slots[at]), record))) {
        at = at + 1 == slot_count ? 0 : at + 1;
      }
      if (slots[at] != 0) continue;
      shape.Copy(record, records + size * shape.size());
      ++size;
      slots[at] = tags[i] | size;
    }
    size_ = size;
  }

  // Makes room for a batch, and indexes the records anew if it has to.
  bool MakeRoom(auto shape) {
    const size_t needed = size_ + kBatch;
    const size_t records = needed + needed / 8;
    if (records >= kIndexMask || !records_.Reserve(records * shape.size() * 8)) return false;
    if (capacity_ == 0 || 2 * needed > slot_count_) {
      // A layer is seldom much larger than the two before it.
      slot_count_ = 7 * needed / 2;
      if (!slots_.Reserve(slot_count_ * sizeof(uint32_t))) return false;
      Index(shape);
    }
    capacity_ =
        std::min({slot_count_ / 2, records_.bytes() / 8 / shape.size(), size_t{kIndexMask}});
    return true;
  }

  void Index(auto shape) {
    uint32_t* const slots = slots_.as<uint32_t>();
    std::fill_n(slots, slot_count_, 0);
    for (uint32_t index = 0; index < size_; ++index) {
      const uint64_t hash = shape.Hash(records_.as<uint64_t>() + index * shape.size());
      size_t at = HomeOf(hash);
      while (slots[at] != 0) at = at + 1 == slot_count_ ? 0 : at + 1;
      slots[at] = TagOf(hash) | (index + 1);
    }
  }

  const size_t words_;
  MappedPages records_;  // In the order of their layers.
  MappedPages slots_;
  size_t size_ = 0;
  size_t layer_begin_ = 0;
  size_t layer_end_ = 0;
  size_t slot_count_ = 0;
  size_t capacity_ = 0;  // The records that fit now. It is 0 while the slots are out of date.
};

}  // namespace puzzled::internal
