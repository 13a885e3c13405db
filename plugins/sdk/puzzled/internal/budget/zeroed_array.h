#pragma once

#include <cstddef>
#include <cstdlib>
#include <type_traits>
#include <utility>

#include "puzzled/internal/budget/platform.h"
#include "puzzled/internal/budget/reservation.h"

namespace puzzled::internal {

// A fixed array of zeros within a budget. A large one has pages of its own.
template <typename T>
  requires std::is_trivial_v<T>
class ZeroedArray {
 public:
  // If there is no room, the budget stops and ok() is false.
  ZeroedArray(size_t size, Budget& budget) : reservation_(budget), size_(size) {
    if (size <= kMaxBytes / sizeof(T) && reservation_.Grow(bytes())) items_ = Allocate();
    if (!ok()) budget.Halt(Budget::Stop::kMemory);
  }
  ZeroedArray(const ZeroedArray&) = delete;
  ZeroedArray& operator=(const ZeroedArray&) = delete;
  ~ZeroedArray() {
    if (ok() && bytes() >= kMapFrom) {
      platform::FreePages(items_, bytes());
    } else {
      std::free(items_);
    }
  }

  bool ok() const { return items_ != nullptr; }
  size_t size() const { return size_; }
  T* data() { return items_; }
  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }

 private:
  static constexpr size_t kMapFrom = size_t{1} << 20;
  static constexpr size_t kMaxBytes = size_t{1} << 48;

  size_t bytes() const { return size_ * sizeof(T); }

  T* Allocate() const {
    if (bytes() < kMapFrom) return static_cast<T*>(std::calloc(size_ + 1, sizeof(T)));
    void* const pages = platform::AllocatePages(bytes());
    if (pages != nullptr) platform::PreferHugePages(pages, bytes());
    return static_cast<T*>(pages);
  }

  Reservation reservation_;
  size_t size_;
  T* items_ = nullptr;
};

}  // namespace puzzled::internal
