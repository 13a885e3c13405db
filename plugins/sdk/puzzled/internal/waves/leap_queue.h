#pragma once

#include <optional>
#include <tuple>

#include "puzzled/internal/waves/cost_queue.h"
#include "puzzled/internal/waves/open_list.h"

namespace puzzled::internal {

// As CostQueue, for a search by leaps, where a new item may have any number of steps.
class LeapQueue {
 public:
  explicit LeapQueue(Budget& budget) : heap_(budget) {}

  Steps estimate() const { return estimate_; }

  void Push(Steps estimate, const CostQueue::Item& item) { heap_.Push({estimate, item}); }

  std::optional<CostQueue::Item> Pop() {
    const std::optional<Entry> least = heap_.Pop();
    if (!least) return std::nullopt;
    estimate_ = least->estimate;
    return least->item;
  }

 private:
  struct Entry {
    bool operator<(const Entry& other) const {
      return std::tie(estimate, item.steps) < std::tie(other.estimate, other.item.steps);
    }

    Steps estimate;
    CostQueue::Item item;
  };

  OpenList<Entry> heap_;
  Steps estimate_ = -1;
};

}  // namespace puzzled::internal
