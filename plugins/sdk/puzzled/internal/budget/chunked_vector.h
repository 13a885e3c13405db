#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "puzzled/internal/budget/budget.h"

namespace puzzled::internal {

// An array that grows a chunk at a time within a budget. Items never move, so growing neither
// doubles the memory for a moment nor spoils a reference.
template <typename T>
class ChunkedVector {
 public:
  explicit ChunkedVector(Budget& budget) : reservation_(budget) {}

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) { return chunks_[index / kChunkSize][index % kChunkSize]; }
  const T& operator[](size_t index) const {
    return chunks_[index / kChunkSize][index % kChunkSize];
  }

  // False if the budget has no room.
  bool Push(T item) {
    if (size_ == chunks_.size() * kChunkSize) {
      if (!reservation_.Grow(kChunkSize * sizeof(T) + kChunkOverhead)) return false;
      chunks_.push_back(std::make_unique_for_overwrite<T[]>(kChunkSize));
    }
    (*this)[size_++] = std::move(item);
    return true;
  }

  T Pop() { return std::move((*this)[--size_]); }

 private:
  static constexpr size_t kChunkSize = sizeof(T) <= 64 ? 1024 : 64;
  static constexpr size_t kChunkOverhead = 32;  // The allocator's header, and our pointer.

  Reservation reservation_;
  std::vector<std::unique_ptr<T[]>> chunks_;
  size_t size_ = 0;
};

}  // namespace puzzled::internal
