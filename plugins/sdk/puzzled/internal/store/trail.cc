#include "puzzled/internal/store/trail.h"

namespace puzzled::internal {
namespace {

constexpr uint64_t kArrivalsForEachMark = 256;

// An arrival is the number `move * kGaps + gap`, where the gap is from the parent before. The last
// gap stands for any larger one, which follows.
constexpr uint64_t kGaps = 4;

constexpr uint8_t kNumberGoesOn = 0x80;

}  // namespace

void Trail::Add(const Batch& batch) {
  size_t state = 0;
  for (const uint32_t move : batch.arrivals()) {
    while (batch.ends[state] <= move) ++state;
    if (size_ % kArrivalsForEachMark == 0) memory_.Push(marks_, {bytes_.size(), last_parent_});
    const uint64_t gap = batch.first_state + state - last_parent_;
    Put((move - batch.MovesBegin(state)) * kGaps + std::min(gap, kGaps - 1));
    if (gap >= kGaps - 1) Put(gap);
    last_parent_ += gap;
    ++size_;
  }
}

Trail::Arrival Trail::operator[](uint64_t index) const {
  auto [offset, parent] = marks_[index / kArrivalsForEachMark];
  uint64_t number = 0;
  for (uint64_t read = 0; read <= index % kArrivalsForEachMark; ++read) {
    number = Take(offset);
    parent += number % kGaps < kGaps - 1 ? number % kGaps : Take(offset);
  }
  return {parent, static_cast<MoveIndex>(number / kGaps)};
}

void Trail::Put(uint64_t number) {
  for (; number >= kNumberGoesOn; number >>= 7) bytes_.Push(number | kNumberGoesOn);
  bytes_.Push(number);
}

uint64_t Trail::Take(size_t& offset) const {
  uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const uint8_t byte = bytes_[offset];
    ++offset;
    number |= static_cast<uint64_t>(byte % kNumberGoesOn) << shift;
    if (byte < kNumberGoesOn) return number;
  }
}

}  // namespace puzzled::internal
