#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "puzzled/internal/budget/chunked_vector.h"
#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/rules/length.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// The queue of a search by leaps, or with a bound on the number of moves. States leave in order of
// their estimates, and among equals the deepest goes first, as it has the least left to do.
//
// They wait unsorted until their estimated cost is the least. Only those that come after that go
// into a heap, which keeps it small enough for the cache.
class OpenList {
 public:
  struct Item {
    bool operator<(const Item& other) const {
      return std::tie(estimate.cost, estimate.steps, other.steps, id) <
             std::tie(other.estimate.cost, other.estimate.steps, steps, other.id);
    }

    // False if a better way has been found since. One of as many steps from the same parent goes
    // unnoticed, which only has the state expanded twice.
    bool IsFor(const auto& way) const {
      return way.parent() == parent && way.length().steps == steps;
    }

    Length estimate;
    Steps steps;  // From the start.
    StateId id;
    StateId parent;
  };

  explicit OpenList(Budget& budget) : heap_(budget), memory_(budget) {}

  // The estimated cost of the last item to leave, or more if an earlier one had more.
  Steps estimate() const { return present_; }

  // The item that Pop would give, if that is known already; otherwise null.
  const Item* Peek() const {
    if (heap_.empty()) return sorted_.empty() ? nullptr : &sorted_.back();
    return sorted_.empty() || heap_[0] < sorted_.back() ? &heap_[0] : &sorted_.back();
  }

  // With no room, the budget stops.
  void Push(Length estimate, Length length, StateId id, StateId parent) {
    const Item item = {estimate, length.steps, id, parent};
    if (estimate.cost <= present_) {
      if (heap_.Push(item)) SiftUp(heap_.size() - 1, item);
      return;
    }
    const auto [bucket, added] = later_.try_emplace(estimate.cost);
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

  Item PopHeap();
  void TakeNextBucket();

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
