#include "daemon/pool/lease.h"

#include <algorithm>
#include <csignal>
#include <utility>

#include "absl/strings/str_cat.h"

namespace puzzled::daemon {
namespace {

// A plugin that keeps to its budget stops by itself, stays warm, and can say what it proved. This
// margin gives it the time to notice.
constexpr auto kTimeMargin = std::chrono::milliseconds(500);

// How idle a call may be while others queue for its place. A client that sends a byte now and then
// is as idle as a silent one, but one that is merely behind a slow link is not.
constexpr Duration kMaxIdlenessWhenWanted = std::chrono::seconds(2);
constexpr Duration kTimeEarnedByAByte = std::chrono::microseconds(16);  // 61 KiB a second.

constexpr auto kWaitBeforeLending = std::chrono::milliseconds(10);

// A worker that loses its priority has to be replaced, which takes a tenth of this.
constexpr auto kMaxShortCallTime = std::chrono::milliseconds(100);

}  // namespace

Lease::Lease(std::shared_ptr<Worker> worker, std::unique_ptr<Place> place, Terms terms)
    : worker_(std::move(worker)),
      terms_(std::move(terms)),
      place_(std::move(place)),
      loading_(!worker_->loaded()) {}

uint32_t Lease::TakeThreads(uint32_t elsewhere) {
  const MutexLock lock(mutex_);
  if (place_ != nullptr) threads_ = place_->TakeThreads(terms_.threads, elsewhere);
  return threads_;
}

void Lease::EndLoading() {
  const MutexLock lock(mutex_);
  clock_start_ = Clock::now();
  loading_ = false;
  memory_before_.reset();
  call_start_ = clock_start_;
}

void Lease::AllowUnits(uint64_t units) {
  const MutexLock lock(mutex_);
  units_ = units;
}

void Lease::BeginClientWait() {
  const MutexLock lock(mutex_);
  const Clock::time_point now = Clock::now();
  idleness_ = std::max(idleness_ - (now - turn_start_), Duration());
  turn_start_ = now;
  waiting_ = true;
}

void Lease::EndClientWait(size_t bytes) {
  const MutexLock lock(mutex_);
  const Clock::time_point now = Clock::now();
  const Duration waited = now - turn_start_;
  const Duration earned = kTimeEarnedByAByte * static_cast<int64_t>(bytes);
  idleness_ = std::max(std::min(idleness_ + waited, kMaxIdlenessWhenWanted) - earned, Duration());
  clock_start_ += waited;
  call_start_ += waited;
  turn_start_ = now;
  waiting_ = false;
  if (std::exchange(threads_lent_, false) && place_ != nullptr) place_->TakeThreads(threads_);
}

bool Lease::IsOverMemory(const Worker::Footprint& footprint) {
  if (!memory_before_) memory_before_ = footprint.memory;
  if (footprint.over_memory) return true;
  if (loading_ || terms_.memory == 0) return false;
  return footprint.memory > *memory_before_ + WithMargin(terms_.memory) + footprint.for_tables;
}

bool Lease::IsOverTime(const Worker::Footprint& footprint) {
  const Clock::time_point now = Clock::now();
  const uint64_t units_begun = worker_->units_begun();
  if (units_begun != units_counted_) clock_start_ = now;
  units_counted_ = units_begun;
  Duration allowed = terms_.time + kTimeMargin;
  if (footprint.builds_tables) allowed += terms_.time_to_save;
  const uint64_t units_used = (now - call_start_) / allowed;
  return now - clock_start_ > allowed || units_used >= units_;
}

Lease::Breach Lease::FindBreach(const Worker::Footprint& footprint) {
  if (footprint.over_threads) return Breach::kThreads;
  if (IsOverMemory(footprint)) return Breach::kMemory;
  if (waiting_) return Breach::kNone;
  if (!loading_) return IsOverTime(footprint) ? Breach::kTime : Breach::kNone;
  return Clock::now() - clock_start_ > terms_.load_time ? Breach::kLoadTime : Breach::kNone;
}

Lease::Breach Lease::FindStall(const Admission& admission) const {
  if (!waiting_ || place_ == nullptr) return Breach::kNone;
  const Duration waited = Clock::now() - turn_start_;
  if (waited > terms_.client_wait) return Breach::kClientWait;
  const bool idle = idleness_ + waited > kMaxIdlenessWhenWanted;
  return idle && admission.IsWanted(place_->solver()) ? Breach::kPlaceWanted : Breach::kNone;
}

void Lease::Enforce(const Worker::Footprint& footprint, const Admission& admission) {
  const MutexLock lock(mutex_);
  if (ended_) return;
  if (breach_ == Breach::kNone) breach_ = FindBreach(footprint);

  // The call's thread may wait for its client even after the worker has been killed. It keeps its
  // place until it is woken, since the places are what bounds the daemon's threads.
  if (const Breach stall = FindStall(admission); stall != Breach::kNone) {
    breach_ = stall;
    if (terms_.hang_up) terms_.hang_up(StallError(stall));
    place_.reset();
  }
  if (breach_ != Breach::kNone) {
    worker_->process().SignalGroup(SIGKILL);
    if (worker_->process().HasEnded()) worker_->process().Kill();  // Leave no zombie.
  }
  const bool idle = waiting_ && Clock::now() - turn_start_ > kWaitBeforeLending;
  if (idle && terms_.lends_threads && place_ != nullptr) {
    place_->GiveUpThreads();
    threads_lent_ = true;
  }
}

bool Lease::RunsLong() {
  const MutexLock lock(mutex_);
  if (ended_ || loading_ || waiting_ || place_ == nullptr || place_->is_trial()) return false;
  const Duration used = worker_->ProcessorTime();
  if (!processor_time_before_) processor_time_before_ = used;
  return terms_.runs_long || used - *processor_time_before_ > kMaxShortCallTime;
}

absl::Status Lease::StallError(Breach breach) const {
  if (breach == Breach::kPlaceWanted) {
    return absl::ResourceExhaustedError(
        "the client kept a worker waiting while other calls needed it");
  }
  return absl::ResourceExhaustedError(
      absl::StrCat("the client kept a worker waiting too long (--max-client-wait ",
                   FormatDuration(terms_.client_wait), ")"));
}

Lease::Breach Lease::breach() {
  const MutexLock lock(mutex_);
  return breach_;
}

void Lease::KillForShutdown() {
  const MutexLock lock(mutex_);
  if (breach_ == Breach::kNone) breach_ = Breach::kShutdown;
  worker_->process().Kill();
}

std::shared_ptr<Worker> Lease::End() {
  const MutexLock lock(mutex_);
  ended_ = true;
  return breach_ == Breach::kNone ? worker_ : nullptr;
}

void Lease::GiveUpPlace() {
  const MutexLock lock(mutex_);
  place_.reset();
}

}  // namespace puzzled::daemon
