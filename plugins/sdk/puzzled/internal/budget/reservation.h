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
    if (!budget_.memory().Reserve(bytes)) {
      budget_.Halt(Budget::Stop::kMemory);
      return false;
    }
    bytes_ += bytes;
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
    budget_.memory().Release(bytes);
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

// Returns what `prepare` returns, and charges for good whatever memory it leaves allocated. A
// puzzle's Prepare allocates where the engine cannot count.
auto ChargeFor(Budget& budget, auto prepare) {
  // A quicker one cannot have touched much, so the measurement is saved.
  constexpr auto kMinTime = std::chrono::microseconds(20);
  const std::optional<uint64_t> before = ResidentBytes();
  const Budget::Clock::time_point begin = Budget::Clock::now();
  auto prepared = prepare();
  const bool is_measured = before && Budget::Clock::now() - begin >= kMinTime;
  if (is_measured && !budget.memory().ReserveGrowthSince(*before)) {
    budget.Halt(Budget::Stop::kMemory);
  }
  return prepared;
}

}  // namespace puzzled::internal
