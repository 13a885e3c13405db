#include "puzzled/internal/permutes/label_set.h"

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace puzzled::internal {

size_t LabelSet::Probe(LabelSpan labels) const {
  const size_t mask = slots_.size() - 1;
  size_t at = XXH3_64bits(labels.data(), length_) & mask;
  while (slots_[at] != 0 && !std::ranges::equal(labels, (*this)[slots_[at] - 1])) {
    at = (at + 1) & mask;
  }
  return at;
}

std::optional<uint32_t> LabelSet::Find(LabelSpan labels) const {
  const uint32_t slot = slots_[Probe(labels)];
  if (slot == 0) return std::nullopt;
  return slot - 1;
}

uint32_t LabelSet::Add(LabelSpan labels) {
  uint32_t& slot = slots_[Probe(labels)];
  if (slot != 0) return slot - 1;
  items_.insert(items_.end(), labels.begin(), labels.end());
  ++size_;
  slot = size_;
  if (size_t{3} * size_ > 2 * slots_.size()) {
    slots_.assign(2 * slots_.size(), 0);
    for (uint32_t number = 0; number < size_; ++number) slots_[Probe((*this)[number])] = number + 1;
  }
  return size_ - 1;
}

}  // namespace puzzled::internal
