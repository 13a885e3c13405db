#include "puzzled/internal/budget/budget.h"

#include <malloc.h>
#include <unistd.h>

#include <utility>

#include "absl/cleanup/cleanup.h"
#include "common/resident_memory.h"

namespace puzzled::internal {
namespace {

using std::chrono_literals::operator""ms;

constexpr int64_t kLongestStride = 256;
constexpr auto kPollInterval = 1ms;
constexpr auto kPulseInterval = 100ms;

}  // namespace

Budget::Budget(Limits limits, Listener* listener) : limits_(limits), listener_(listener) {}

Budget Budget::Share(size_t searches) const {
  Limits share = limits_;
  share.memory -= memory_;
  if (share.time) *share.time = (*share.time - elapsed()) / static_cast<int64_t>(searches);
  return Budget(share, listener_);
}

Budget::Stop Budget::RunUntil(Clock::duration time, absl::FunctionRef<void()> work) {
  const absl::Cleanup restore = [this, whole = limits_] { limits_ = whole; };
  // The process is not about to end.
  if (time != limits_.time) limits_.table_home.time_to_save = {};
  limits_.time = time;
  if (Poll()) work();
  const Stop stop = stop_;
  Resume();
  return stop;
}

void Budget::RunUncharged(absl::FunctionRef<void()> report) {
  const Clock::time_point begin = Clock::now();
  report();
  if (work_start_) *work_start_ += Clock::now() - begin;
}

Progress Budget::progress() const {
  Progress progress = {expanded_, peak_memory_, elapsed(), lower_bound_, weighted_};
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
  stride_ = now - last_poll_ < kPollInterval ? std::min(2 * stride_, kLongestStride)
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
    if (watch_heap_) CheckHeap();
  }
  if (listener_ != nullptr && !stopped() && now - last_pulse_ >= kPulseInterval) {
    RunUncharged([&] { listener_->Pulse(*this); });
    last_pulse_ = Clock::now();
    now = last_pulse_;
  }
  last_poll_ = now;
  return !stopped();
}

std::optional<uint64_t> Budget::ResidentBytes() {
  static const ResidentMemory kProcess(getpid());
  if (tables_being_built > 0) return std::nullopt;
  return kProcess.Bytes();
}

void Budget::ChargeGrowth(std::optional<uint64_t> resident_before) {
  // Smaller growth may be the allocator's own doing. A Prepare that is quicker than kLeastTime
  // cannot have touched that much, so the measurement is saved.
  constexpr uint64_t kLeastCharged = uint64_t{1} << 20;
  constexpr auto kLeastTime = std::chrono::microseconds(20);
  if (!resident_before || Clock::now() - last_poll_ < kLeastTime) return;
  const uint64_t resident = ResidentBytes().value_or(0);
  if (resident < *resident_before + kLeastCharged) return;
  const uint64_t grown = resident - *resident_before;
  peak_memory_ = std::max(peak_memory_, memory_ + grown);
  if (Fits(grown)) {
    memory_ += grown;
  } else {
    Halt(Stop::kMemory);
  }
}

void Budget::CheckHeap() {
  const std::optional<uint64_t> measured = ResidentBytes();
  if (!measured) {
    heap_baseline_.reset();
    return;
  }
  const uint64_t resident = *measured;
  if (!heap_baseline_) heap_baseline_ = resident - std::min(resident, memory_);
  heap_growth_ = resident - std::min(resident, *heap_baseline_);
  peak_memory_ = std::max(peak_memory_, heap_growth_);
  if (heap_growth_ > limits_.memory) Halt(Stop::kMemory);
}

void ReturnFreeMemory() { malloc_trim(0); }

}  // namespace puzzled::internal
