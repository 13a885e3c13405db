#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "puzzled/internal/budget/budget.h"

namespace puzzled::internal {

// Memory charged to a budget for as long as this lives. Reserve first, then allocate.
class Reservation {
 public:
  explicit Reservation(Budget& budget) : budget_(budget) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { Shrink(bytes_); }

  // False if that would pass the limit, which stops the budget.
  [[nodiscard]] bool Grow(uint64_t bytes) {
    if (!budget_.Fits(bytes)) {
      budget_.Halt(Budget::Stop::kMemory);
      return false;
    }
    bytes_ += bytes;
    budget_.memory_ += bytes;
    budget_.peak_memory_ = std::max(budget_.peak_memory_, budget_.memory_);
    return true;
  }

  // These two are for a vector whose memory is all charged here. False if there is no room.
  template <typename T>
  bool Reserve(std::vector<T>& items, size_t count) {
    return count <= items.capacity() || Reallocate(items, count);
  }

  template <typename T>
  bool Push(std::vector<T>& items, const std::type_identity_t<T>& item) {
    if (items.size() == items.capacity() && !Reallocate(items, items.size() + 1)) return false;
    items.push_back(item);
    return true;
  }

  void Shrink(uint64_t bytes) {
    bytes_ -= bytes;
    budget_.memory_ -= bytes;
  }

 private:
  template <typename T>
  [[gnu::noinline]] bool Reallocate(std::vector<T>& items, size_t count) {
    const size_t old = items.capacity();
    const size_t capacity = std::max({count, 2 * old, size_t{16}});
    if (!Grow(capacity * sizeof(T))) return false;
    items.reserve(capacity);
    Shrink(old * sizeof(T));
    return true;
  }

  Budget& budget_;
  uint64_t bytes_ = 0;
};

}  // namespace puzzled::internal
