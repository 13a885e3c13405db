#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
    uint64_t hash = 0;
    for (size_t word = 0; word < size(); ++word) {
      hash = (hash ^ record[word]) * 0x9E37'79B9'7F4A'7C15;
      hash ^= hash >> 32;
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
  static constexpr size_t kBatch = 64;

  static uint32_t TagOf(uint64_t hash) { return static_cast<uint32_t>(hash >> 16) << 24; }
  uint32_t HomeOf(uint64_t hash) const { return (hash << kHashBits >> 32) * slot_count_ >> 32; }

  // Where the search for a record begins, and what it looks for.
  struct Key {
    uint32_t home;
    uint32_t tag;
  };
  using Keys = std::array<Key, kBatch>;

  void MakeKeys(auto shape, const uint64_t* records, size_t count, Keys& keys) const {
    for (size_t i = 0; i < count; ++i) {
      const uint64_t hash = shape.Hash(records + i * shape.size());
      keys[i] = {HomeOf(hash), TagOf(hash)};
      __builtin_prefetch(slots_.as<uint32_t>() + keys[i].home);
    }
  }

  // A bit for each record that is not in either of its first two slots. Most are, but which is a
  // coin toss, so there is no branch. Each pass asks for the memory that the next one reads.
  uint64_t FindDoubtful(auto shape, const uint64_t* batch, size_t count, const Keys& keys) const {
    const uint64_t* const records = records_.as<uint64_t>();
    std::array<const uint64_t*, kBatch> likeliest;
    for (size_t i = 0; i < count; ++i) {
      // A slot with another tag gives too large an index. The first record then stands in.
      const uint32_t* const slots = slots_.as<uint32_t>() + keys[i].home;
      const uint32_t index = std::min((slots[0] ^ keys[i].tag) - 1, (slots[1] ^ keys[i].tag) - 1);
      likeliest[i] = records + (index & -uint32_t{index < kIndexMask}) * shape.size();
      __builtin_prefetch(likeliest[i]);
    }
    uint64_t doubtful = 0;
    for (size_t i = count; i > 0; --i) {
      const bool same = shape.Equal(likeliest[i - 1], batch + (i - 1) * shape.size());
      doubtful = 2 * doubtful + (same ? 0 : 1);
    }
    return doubtful;
  }

  void AddBatch(auto shape, const uint64_t* batch, size_t count) {
    uint32_t* const slots = slots_.as<uint32_t>();
    uint64_t* const records = records_.as<uint64_t>();
    const size_t slot_count = slot_count_;
    uint32_t size = size_;
    Keys keys;
    MakeKeys(shape, batch, count, keys);
    uint64_t doubtful = ~uint64_t{0} >> (kBatch - count);
    if (size > 0) doubtful = FindDoubtful(shape, batch, count, keys);
    for (; doubtful != 0; doubtful &= doubtful - 1) {
      const int i = std::countr_zero(doubtful);
      const uint64_t* const record = batch + i * shape.size();
      const auto holds_it = [&](uint32_t slot) {
        const uint32_t index = (slot ^ keys[i].tag) - 1;
        return index < kIndexMask && shape.Equal(records + index * shape.size(), record);
      };
      size_t at = keys[i].home;
      while (slots[at] != 0 && !holds_it(slots[at])) at = at + 1 == slot_count ? 0 : at + 1;
      if (slots[at] != 0) continue;
      shape.Copy(record, records + size * shape.size());
      ++size;
      slots[at] = keys[i].tag | size;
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
      const size_t slot_count = 7 * needed / 2;
      if (!slots_.Reserve((slot_count + 1) * sizeof(uint32_t))) return false;
      slot_count_ = slot_count;
      Index(shape);
    }
    capacity_ =
        std::min({slot_count_ / 2, records_.bytes() / 8 / shape.size(), size_t{kIndexMask}});
    return true;
  }

  void Index(auto shape) {
    uint32_t* const slots = slots_.as<uint32_t>();
    const size_t slot_count = slot_count_;
    std::fill_n(slots, slot_count + 1, 0);
    Keys keys;
    for (size_t first = 0; first < size_; first += kBatch) {
      const size_t count = std::min(kBatch, size_ - first);
      MakeKeys(shape, records_.as<uint64_t>() + first * shape.size(), count, keys);
      for (size_t i = 0; i < count; ++i) {
        size_t at = keys[i].home;
        while (slots[at] != 0) at = at + 1 == slot_count ? 0 : at + 1;
        slots[at] = keys[i].tag | (first + i + 1);
      }
    }
  }

  const size_t words_;
  MappedPages records_;  // In the order of their layers.
  MappedPages slots_;    // And one more that stays empty, so that any has a next.
  size_t size_ = 0;
  size_t layer_begin_ = 0;
  size_t layer_end_ = 0;
  size_t slot_count_ = 0;
  size_t capacity_ = 0;  // The records that fit now. It is 0 while the slots are out of date.
};

}  // namespace puzzled::internal
