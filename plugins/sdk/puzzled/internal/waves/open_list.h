#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "puzzled/internal/budget/chunked_vector.h"
#include "puzzled/internal/budget/reservation.h"

namespace puzzled::internal {

// The states that a search has yet to expand, least first, within a budget. Items are ordered by
// their `estimate` before anything else. They wait unsorted until their estimate is the least. Only
// those that come after that go into a heap, which keeps it small enough for the cache.
template <typename Item>
class OpenList {
 public:
  explicit OpenList(Budget& budget) : heap_(budget), memory_(budget) {}

  // The item that Pop would give, if that is known already; otherwise null.
  const Item* Peek() const {
    if (heap_.empty()) return sorted_.empty() ? nullptr : &sorted_.back();
    return sorted_.empty() || heap_[0] < sorted_.back() ? &heap_[0] : &sorted_.back();
  }

  // With no room, the budget stops.
  void Push(const Item& item) {
    if (item.estimate <= present_) {
      if (heap_.Push(item)) SiftUp(heap_.size() - 1, item);
      return;
    }
    const auto [bucket, added] = later_.try_emplace(item.estimate);
    const bool has_room = !added || memory_.Grow(kBucketOverhead);
    if (has_room) memory_.Push(bucket->second, item);
  }

  // Nullopt if it is empty, or has run out of room.
  std::optional<Item> Pop() {
    if (Peek() == nullptr && !later_.empty()) TakeNextBucket();
    const Item* const least = Peek();
    if (least == nullptr) return std::nullopt;
    if (!heap_.empty() && least == &heap_[0]) return PopHeap();
    const Item item = *least;
    sorted_.pop_back();
    return item;
  }

 private:
  static constexpr size_t kBucketOverhead = 96;

  Item PopHeap() {
    const Item best = heap_[0];
    const Item last = heap_.Pop();
    size_t hole = 0;
    for (size_t child = 1; child < heap_.size(); child = 2 * child + 1) {
      if (child + 1 < heap_.size() && heap_[child + 1] < heap_[child]) ++child;
      heap_[hole] = heap_[child];
      hole = child;
    }
    if (!heap_.empty()) SiftUp(hole, last);
    return best;
  }

  void TakeNextBucket() {
    auto bucket = later_.extract(later_.begin());
    if (sorted_.capacity() > 0) memory_.Shrink(sorted_.capacity() * sizeof(Item) + kBucketOverhead);
    present_ = bucket.key();
    sorted_ = std::move(bucket.mapped());
    std::sort(sorted_.rbegin(), sorted_.rend());
  }

  void SiftUp(size_t hole, Item item) {
    for (; hole > 0 && item < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = item;
  }

  ChunkedVector<Item> heap_;
  std::vector<Item> sorted_;  // With the least last.
  Steps present_ = -1;        // No estimate in those two is greater.
  std::map<Steps, std::vector<Item>> later_;
  Reservation memory_;
};

}  // namespace puzzled::internal
