#pragma once

#include <atomic>
#include <cstdint>
#include <span>

namespace puzzled::internal {

// A set of hashes that may claim to hold one that it does not. Each sets four bits of one word, so
// a question costs one access to memory. It does not own its words.
template <typename Word>
class BloomFilter {
 public:
  explicit BloomFilter(std::span<Word> words) : words_(words) {}

  void Prefetch(uint64_t hash) const { __builtin_prefetch(&WordFor(hash)); }

  bool MayHold(uint64_t hash) const { return (BitsFor(hash) & ~WordFor(hash)) == 0; }

  // Several threads may insert at once.
  void Insert(uint64_t hash) const {
    const std::atomic_ref<Word> word(WordFor(hash));
    word.fetch_or(BitsFor(hash), std::memory_order_relaxed);
  }

 private:
  Word& WordFor(uint64_t hash) const { return words_[__uint128_t{hash} * words_.size() >> 64]; }

  static uint64_t BitsFor(uint64_t hash) {
    constexpr uint64_t kBit = 1;
    return kBit << hash % 64 | kBit << (hash >> 6) % 64 | kBit << (hash >> 12) % 64 |
           kBit << (hash >> 18) % 64;
  }

  std::span<Word> words_;
};

}  // namespace puzzled::internal
