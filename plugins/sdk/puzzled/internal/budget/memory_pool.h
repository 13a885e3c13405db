#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "puzzled/internal/budget/reservation.h"

namespace puzzled::internal {

// A budget's free memory, for several threads to draw on.
class MemoryPool {
 public:
  explicit MemoryPool(Budget& budget)
      : budget_(budget), reservation_(budget), limit_(budget.memory().free()) {}

  // False if there is no room. These two are thread-safe.
  bool Take(uint64_t bytes);
  void Give(uint64_t bytes) { taken_ -= bytes; }

  // Charges the budget with what has been taken, and stops it if anything was refused. For the
  // budget's own thread. Returns whether it goes on.
  bool Settle();

  uint64_t limit() const { return limit_; }

 private:
  Budget& budget_;
  Reservation reservation_;
  const uint64_t limit_;
  uint64_t settled_ = 0;
  std::atomic<uint64_t> taken_ = 0;
  std::atomic<bool> refused_ = false;
};

// Pages straight from the kernel, within a pool. They grow without being copied and leave no gaps
// in the heap, so many arrays that grow side by side take no more than they are charged.
class MappedPages {
 public:
  explicit MappedPages(MemoryPool& pool) : pool_(pool) {}
  MappedPages(const MappedPages&) = delete;
  MappedPages& operator=(const MappedPages&) = delete;
  ~MappedPages();

  // Makes it at least this large, and keeps what it holds. False if there is no room.
  bool Reserve(size_t bytes) { return bytes <= bytes_ || Grow(bytes); }

  // For pages that will all be used, and in no order.
  void PreferHugePages() const;

  template <typename T>
  T* as() const {
    return static_cast<T*>(pages_);
  }
  size_t bytes() const { return bytes_; }

 private:
  bool Grow(size_t bytes);

  MemoryPool& pool_;
  void* pages_ = nullptr;
  size_t bytes_ = 0;
};

}  // namespace puzzled::internal
