#include "puzzled/internal/waves/open_list.h"

#include <algorithm>
#include <utility>

namespace puzzled::internal {

OpenList::Item OpenList::PopHeap() {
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

void OpenList::TakeNextBucket() {
  auto bucket = later_.extract(later_.begin());
  if (sorted_.capacity() > 0) memory_.Shrink(sorted_.capacity() * sizeof(Item) + kBucketOverhead);
  present_ = bucket.key();
  sorted_ = std::move(bucket.mapped());
  std::sort(sorted_.rbegin(), sorted_.rend());
}

}  // namespace puzzled::internal
