#include "puzzled/internal/waves/cost_queue.h"

#include <algorithm>
#include <bit>

#include "puzzled/internal/waves/sort_by_key.h"

namespace puzzled::internal {

void CostQueue::PushFar(Steps estimate, const Item& item) {
  if (!memory_.Push(heap_, {estimate, item})) return;
  std::push_heap(heap_.begin(), heap_.end());
  ++size_;
}

bool CostQueue::Advance() {
  present_.clear();
  latecomers_.clear();
  next_ = 0;
  next_latecomer_ = 0;
  if (size_ == 0) return false;

  Steps least = heap_.empty() ? kDeadEnd : heap_[0].estimate;
  if (filled_ != 0) {
    const Steps first = estimate_ + 1;
    const Steps in_ring =
        first + std::countr_zero(std::rotr(filled_, static_cast<int>(first % kBuckets)));
    if (in_ring <= least) {
      least = in_ring;
      present_.swap(buckets_[least % kBuckets]);
      filled_ &= ~(uint64_t{1} << least % kBuckets);
    }
  }
  estimate_ = least;
  while (!heap_.empty() && heap_[0].estimate == least) {
    if (!memory_.Push(present_, heap_[0].item)) return false;
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
  }

  if (!memory_.Reserve(latecomers_, present_.size())) return false;
  SortByKey(present_, latecomers_, [](const Item& item) { return item.steps; });
  latecomers_.clear();
  return !present_.empty();
}

}  // namespace puzzled::internal
