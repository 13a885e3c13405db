#pragma once

#include <atomic>

#include "common/mutex.h"
#include "puzzled/internal/budget/budget.h"

namespace puzzled::internal {

// Stops the budgets that listen to it, from another thread.
class StopSignal : public Budget::Listener {
 public:
  void Raise() { raised_ = true; }
  bool Cancelled() override { return raised_; }

 private:
  std::atomic<bool> raised_ = false;
};

// Listens to a budget on a helper's thread. It passes a signal to stop one way, and the latest
// progress the other.
class ProgressRelay final : public Budget::Listener {
 public:
  explicit ProgressRelay(StopSignal& stop) : stop_(stop) {}

  bool Cancelled() override { return stop_.Cancelled(); }

  void Pulse(const Budget& budget) override {
    const MutexLock lock(mutex_);
    latest_ = budget.progress();
  }

  Progress latest() const {
    const MutexLock lock(mutex_);
    return latest_;
  }

 private:
  StopSignal& stop_;
  mutable Mutex mutex_;
  Progress latest_ PUZZLED_GUARDED_BY(mutex_);
};

}  // namespace puzzled::internal
