#pragma once

#include <atomic>
#include <optional>
#include <utility>

#include "common/mutex.h"
#include "puzzled/internal/budget/budget.h"

namespace puzzled::internal {

// A value that is made when it is first needed, and then never changes. Thread-safe.
template <typename T>
class MadeOnce {
 public:
  // Null if it has not been made, or could not be.
  const T* IfMade() const { return made_.load(std::memory_order_acquire); }

  // `make()` returns a std::optional<T>. If the budget stops meanwhile, a later call tries again.
  const T* Get(Budget& budget, auto make) {
    if (const T* made = IfMade()) return made;
    const MutexLock lock(mutex_);
    if (tried_) return IfMade();
    std::optional<T> value = make();
    if (budget.stopped()) return nullptr;
    tried_ = true;
    if (value) made_.store(&value_.emplace(*std::move(value)), std::memory_order_release);
    return IfMade();
  }

 private:
  Mutex mutex_;
  bool tried_ PUZZLED_GUARDED_BY(mutex_) = false;
  std::optional<T> value_ PUZZLED_GUARDED_BY(mutex_);
  std::atomic<const T*> made_ = nullptr;
};

}  // namespace puzzled::internal
