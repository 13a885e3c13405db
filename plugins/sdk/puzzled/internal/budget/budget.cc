#include "puzzled/internal/budget/budget.h"

#include <algorithm>
#include <utility>

#include "absl/cleanup/cleanup.h"

namespace puzzled::internal {
namespace {

using std::chrono_literals::operator""ms;

constexpr int64_t kMaxStrideTicks = 256;
constexpr auto kPollInterval = 1ms;
constexpr auto kPulseInterval = 100ms;

}  // namespace

Budget::Budget(Limits limits, Listener* listener) : limits_(limits), listener_(listener) {}

Budget Budget::Share(size_t searches) const {
  Limits share = limits_;
  share.memory = memory_.unreserved();
  if (share.time) *share.time = (*share.time - elapsed()) / static_cast<int64_t>(searches);
  return Budget(share, listener_);
}

void Budget::TakeBack(const Budget& share) {
  expanded_ += share.expanded_;
  memory_.AddPeak(share.memory_.peak());
  if (share.stop_ == Stop::kCancelled) Halt(share.stop_);
}

void Budget::RunUncharged(absl::FunctionRef<void()> report) {
  const Clock::time_point begin = Clock::now();
  report();
  if (work_start_) *work_start_ += Clock::now() - begin;
}

void Budget::Pulse() {
  if (listener_ == nullptr || Clock::now() - last_pulse_ < kPulseInterval) return;
  listener_->Pulse(*this);
  last_pulse_ = Clock::now();
}

Progress Budget::progress() const {
  Progress progress = {expanded_, memory_.peak(), elapsed(), proof_.lower_bound, proof_.weighted};
  if (amend_ != nullptr) (*amend_)(progress);
  return progress;
}

void Budget::RunAmended(absl::FunctionRef<void(Progress&)> amend, absl::FunctionRef<void()> work) {
  const absl::Cleanup restore = [this, before = std::exchange(amend_, &amend)] { amend_ = before; };
  work();
}

bool Budget::Poll() {
  if (stopped()) return false;
  Clock::time_point now = Clock::now();
  // One tick can be a nanosecond or a millisecond, so the stride follows the work.
  stride_ = now - last_poll_ < kPollInterval ? std::min(2 * stride_, kMaxStrideTicks)
                                             : std::max<int64_t>(stride_ / 8, 1);
  countdown_ = stride_;

  if (!work_start_) {
    work_start_ = now;
    if (listener_ != nullptr) listener_->BeginWork();  // Its clock must not be ahead of this one.
  }
  if (limits_.time && now - *work_start_ > *limits_.time) Halt(Stop::kTime);
  if (now - last_check_ >= kPollInterval) {
    last_check_ = now;
    if (listener_ != nullptr && listener_->Cancelled()) Halt(Stop::kCancelled);
    if (!memory_.MeasureHeap()) Halt(Stop::kMemory);
  }
  if (listener_ != nullptr && !stopped() && now - last_pulse_ >= kPulseInterval) {
    RunUncharged([&] { Pulse(); });
    now = last_pulse_;
  }
  last_poll_ = now;
  return !stopped();
}

}  // namespace puzzled::internal
