#include "daemon/pool/lease.h"

#include <csignal>
#include <utility>

#include "absl/strings/str_cat.h"

namespace puzzled::daemon {
namespace {

// A plugin that keeps to its budget stops by itself, stays warm, and can say what it proved. These
// margins give it the chance: time to notice, and memory for its buffers and small shared tables.
constexpr auto kTimeMargin = std::chrono::milliseconds(500);
constexpr uint64_t kMemoryMargin = uint64_t{48} << 20;

// How long a client may keep a worker waiting while other calls queue for it.
constexpr auto kWaitWhenWanted = std::chrono::seconds(2);

// A new worker's constructors get this much.
constexpr uint64_t kLoadMemory = uint64_t{1} << 30;

}  // namespace

Lease::Lease(std::shared_ptr<Worker> worker, Admission::Place place, Terms terms)
    : worker_(std::move(worker)),
      terms_(std::move(terms)),
      place_(std::move(place)),
      loading_(!worker_->loaded()) {}

void Lease::RestartClock() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(loading_, false)) memory_before_.reset();
  clock_start_ = Clock::now();
}

void Lease::BeginClientWait() {
  const std::lock_guard lock(mutex_);
  waiting_since_ = Clock::now();
}

void Lease::EndClientWait() {
  const std::lock_guard lock(mutex_);
  if (waiting_since_) clock_start_ += Clock::now() - *waiting_since_;
  waiting_since_.reset();
}

Lease::Breach Lease::FindBreach(Admission& admission) {
  const uint64_t memory = worker_->memory().Bytes();
  if (!memory_before_) memory_before_ = memory;
  const uint64_t allowed = loading_ ? kLoadMemory : terms_.memory + terms_.memory / 10;
  if (allowed > 0 && memory > *memory_before_ + allowed + kMemoryMargin) {
    return Breach::kMemory;
  }
  const Clock::time_point now = Clock::now();
  if (waiting_since_) {
    const Duration waited = now - *waiting_since_;
    if (waited > terms_.client_wait) return Breach::kClientWait;
    const bool wanted = waited > kWaitWhenWanted && place_ && admission.IsWanted(place_->solver);
    return wanted ? Breach::kPlaceWanted : Breach::kNone;
  }
  if (loading_) return now - clock_start_ > terms_.load_time ? Breach::kLoadTime : Breach::kNone;
  return now - clock_start_ > terms_.time + kTimeMargin ? Breach::kTime : Breach::kNone;
}

void Lease::Enforce(Admission& admission) {
  const std::lock_guard lock(mutex_);
  if (ended_) return;
  if (breach_ != Breach::kNone) {
    if (worker_->process().HasEnded()) worker_->process().Kill();  // Leave no zombie.
    return;
  }
  breach_ = FindBreach(admission);
  if (breach_ == Breach::kNone) return;
  worker_->process().Signal(SIGKILL);
  place_.reset();
  if (terms_.hang_up && (breach_ == Breach::kClientWait || breach_ == Breach::kPlaceWanted)) {
    terms_.hang_up(StallError(breach_));
  }
}

absl::Status Lease::StallError(Breach breach) const {
  return absl::ResourceExhaustedError(
      breach == Breach::kPlaceWanted
          ? "the client kept a worker waiting while other calls needed it"
          : absl::StrCat("the client kept a worker waiting too long (--max-client-wait ",
                         FormatDuration(terms_.client_wait), ")"));
}

Lease::Breach Lease::breach() {
  const std::lock_guard lock(mutex_);
  return breach_;
}

std::shared_ptr<Worker> Lease::End() {
  const std::lock_guard lock(mutex_);
  ended_ = true;
  return breach_ == Breach::kNone ? worker_ : nullptr;
}

void Lease::GiveUpPlace() {
  const std::lock_guard lock(mutex_);
  place_.reset();
}

}  // namespace puzzled::daemon
