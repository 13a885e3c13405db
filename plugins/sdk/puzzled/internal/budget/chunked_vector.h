#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "puzzled/internal/budget/chunk_arena.h"

namespace puzzled::internal {

// An array that grows a chunk at a time within a budget. Items never move, so growing neither
// doubles the memory for a moment nor spoils a reference.
template <typename T>
class ChunkedVector {
 public:
  explicit ChunkedVector(Budget& budget) : arena_(budget) {}
  ChunkedVector(const ChunkedVector&) = delete;
  ChunkedVector& operator=(const ChunkedVector&) = delete;
  ~ChunkedVector() {
    for (T* chunk : chunks_) std::destroy_n(chunk, kChunkSize);
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) { return chunks_[index / kChunkSize][index % kChunkSize]; }
  const T& operator[](size_t index) const {
    return chunks_[index / kChunkSize][index % kChunkSize];
  }

  // False if the budget has no room.
  bool Push(T item) {
    if (size_ == chunks_.size() * kChunkSize) {
      auto* const chunk = static_cast<T*>(arena_.Allocate(kChunkSize * sizeof(T), alignof(T)));
      if (chunk == nullptr) return false;
      std::uninitialized_default_construct_n(chunk, kChunkSize);
      chunks_.push_back(chunk);
    }
    (*this)[size_++] = std::move(item);
    return true;
  }

  T Pop() { return std::move((*this)[--size_]); }

 private:
  static constexpr size_t kChunkSize = sizeof(T) <= 64 ? 1024 : 64;

  ChunkArena arena_;
  std::vector<T*> chunks_;
  size_t size_ = 0;
};

}  // namespace puzzled::internal
