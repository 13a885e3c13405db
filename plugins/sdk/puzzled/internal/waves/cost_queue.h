#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/rules/length.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// The queue of a search by single moves that has no bound on their number. States leave in order of
// their estimated costs, and among equals the one with the fewest steps goes first. The order never
// depends on their ids.
//
// It suits itself to the costs at hand. A state with the present estimate joins a plain queue, as
// in a 0-1 search. One that is a little ahead goes into a ring of buckets, as in Dial's algorithm.
// Only the rest pay for a heap.
class CostQueue {
 public:
  struct Item {
    // False if a better way has been found since.
    bool IsFor(const auto& way) const { return way.length() == Length{cost, steps}; }

    Steps cost;  // From the start, as are the steps.
    uint32_t steps;
    StateId id;
  };

  explicit CostQueue(Budget& budget) : memory_(budget) {}

  size_t size() const { return size_; }

  // That of the last item to leave.
  Steps estimate() const { return estimate_; }

  // Once items have begun to leave, a new one must have one step more than the last. An estimate
  // below the present one counts as that. With no room, the budget stops.
  void Push(Length whole, Length length, StateId id, StateId /*parent*/) {
    const Steps estimate = whole.cost;
    const Item item = {length.cost, static_cast<uint32_t>(length.steps), id};
    if (estimate <= estimate_) {
      size_ += memory_.Push(latecomers_, item) ? 1 : 0;
    } else if (estimate - kBuckets >= estimate_) {
      PushFar(estimate, item);
    } else if (memory_.Push(buckets_[estimate % kBuckets], item)) {
      filled_ |= uint64_t{1} << estimate % kBuckets;
      ++size_;
    }
  }

  // Nullopt if it is empty, or has run out of room.
  std::optional<Item> Pop() {
    const bool has_latecomers = next_latecomer_ < latecomers_.size();
    if (next_ == present_.size() && !has_latecomers && !Advance()) return std::nullopt;
    --size_;
    const bool takes_latecomer =
        has_latecomers &&
        (next_ == present_.size() || latecomers_[next_latecomer_].steps < present_[next_].steps);
    size_t& next = takes_latecomer ? next_latecomer_ : next_;
    ++next;
    return (takes_latecomer ? latecomers_ : present_)[next - 1];
  }

 private:
  static constexpr Steps kBuckets = 64;

  struct FarItem {
    bool operator<(const FarItem& other) const { return estimate > other.estimate; }

    Steps estimate;
    Item item;
  };

  void PushFar(Steps estimate, const Item& item);

  // Moves on to the least estimate that there is.
  bool Advance();

  Reservation memory_;
  size_t size_ = 0;
  Steps estimate_ = -1;

  // The items with that estimate: those that were waiting, and those that have come since. Each
  // list is in order of steps.
  std::vector<Item> present_;
  std::vector<Item> latecomers_;
  size_t next_ = 0;
  size_t next_latecomer_ = 0;

  std::array<std::vector<Item>, kBuckets> buckets_;
  uint64_t filled_ = 0;  // A bit for each bucket.
  std::vector<FarItem> heap_;
};

}  // namespace puzzled::internal
