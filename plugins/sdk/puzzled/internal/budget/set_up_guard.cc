#include "puzzled/internal/budget/set_up_guard.h"

#include <utility>

#include "puzzled/checkpoint.h"

namespace puzzled {
namespace internal {
namespace {

thread_local SetUpGuard* current_guard = nullptr;

}  // namespace

SetUpGuard::SetUpGuard(Budget& budget)
    : budget_(budget), time_(budget.limits().time), hidden_(std::exchange(current_guard, this)) {}

SetUpGuard::~SetUpGuard() { current_guard = hidden_; }

void SetUpGuard::Check(uint64_t bytes) {
  if (!running_) return;
  if (bytes > 0) {
    if (!memory_) memory_.emplace(budget_);
    if (!memory_->Grow(bytes)) throw Stopped{Budget::Stop::kMemory};
  }
  if (budget_.Poll()) return;
  const Budget::Stop stop = budget_.stop();
  if (stop == Budget::Stop::kCancelled || stop == Budget::Stop::kMemory) throw Stopped{stop};
  if (time_ && budget_.elapsed() > *time_) throw Stopped{Budget::Stop::kTime};
}

}  // namespace internal

void Checkpoint(uint64_t bytes_to_allocate) {
  if (internal::current_guard != nullptr) internal::current_guard->Check(bytes_to_allocate);
}

}  // namespace puzzled
