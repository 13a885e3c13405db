#pragma once

#include <cstddef>
#include <tuple>

#include "puzzled/internal/budget/chunked_vector.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// The states that A* has yet to expand, best first: a binary heap within a budget.
class OpenList {
 public:
  struct Item {
    Steps estimate;  // Of the whole path through this state.
    Steps steps;     // From the start.
    StateId id;

    // Among equal estimates the deepest goes first, as it has the least left to do.
    bool operator<(const Item& other) const {
      return std::tie(estimate, other.steps, id) < std::tie(other.estimate, steps, other.id);
    }
  };

  explicit OpenList(Budget& budget) : heap_(budget) {}

  bool empty() const { return heap_.empty(); }

  // With no room, the budget stops.
  void Push(Item item) {
    if (heap_.Push(item)) SiftUp(heap_.size() - 1, item);
  }

  Item Pop() {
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

 private:
  void SiftUp(size_t hole, Item item) {
    for (; hole > 0 && item < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = item;
  }

  ChunkedVector<Item> heap_;
};

}  // namespace puzzled::internal
