#include "daemon/pool/admission.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/overload.h"
#include "common/status_macros.h"

namespace puzzled::daemon {

absl::StatusOr<Admission::Place> Admission::Enter(const std::string& solver,
                                                  const Cancelled& cancelled,
                                                  uint32_t threads_wanted) {
  std::unique_lock lock(mutex_);
  if (draining_) return absl::UnavailableError("the daemon is shutting down");
  if (total_ < options_.max_calls && IsWithinShare(solver)) {
    Admit(solver);
  } else {
    RETURN_IF_ERROR(Wait(solver, cancelled, lock));
  }
  const uint32_t free = options_.threads - std::min(options_.threads, threads_in_use_);
  const uint32_t threads = std::max(std::min(threads_wanted, free), 1U);
  threads_in_use_ += threads;
  return Place(new Grant{solver, threads}, [this](const Grant* grant) {
    Leave(*grant);
    delete grant;
  });
}

absl::Status Admission::Wait(const std::string& solver, const Cancelled& cancelled,
                             std::unique_lock<std::mutex>& lock) {
  constexpr auto kCancelCheck = std::chrono::milliseconds(50);
  const auto same_solver = [&](const Waiter* other) { return other->solver == solver; };
  if (std::count_if(waiters_.begin(), waiters_.end(), same_solver) >= options_.max_queue) {
    return absl::UnavailableError(absl::StrCat(kOverloaded, "the queue for ", solver,
                                               " is full (--max-queue ", options_.max_queue, ")"));
  }
  Waiter waiter = {solver};
  waiters_.push_back(&waiter);
  const Clock::time_point deadline = Clock::now() + options_.max_wait;
  while (!waiter.wake.wait_until(lock, std::min(deadline, Clock::now() + kCancelCheck),
                                 [&] { return waiter.admitted; })) {
    const bool gone = cancelled();
    if (!gone && Clock::now() < deadline) continue;
    waiters_.remove(&waiter);
    if (gone) return absl::CancelledError();
    return absl::UnavailableError(absl::StrCat(kOverloaded, "no worker came free for ", solver,
                                               " (--max-queue-wait ",
                                               FormatDuration(options_.max_wait), ")"));
  }
  return absl::OkStatus();
}

void Admission::Leave(const Grant& grant) {
  const std::lock_guard lock(mutex_);
  --total_;
  threads_in_use_ -= grant.threads;
  if (--running_[grant.solver] == 0) running_.erase(grant.solver);
  const auto neediest = std::min_element(
      waiters_.begin(), waiters_.end(),
      [&](const Waiter* a, const Waiter* b) { return Running(a->solver) < Running(b->solver); });
  if (neediest != waiters_.end() && IsWithinShare((*neediest)->solver)) {
    Admit((*neediest)->solver);
    (*neediest)->admitted = true;
    (*neediest)->wake.notify_one();
    waiters_.erase(neediest);
  }
  if (total_ == 0) emptied_.notify_all();
}

bool Admission::IsWanted(const std::string& solver) {
  const std::lock_guard lock(mutex_);
  return std::any_of(waiters_.begin(), waiters_.end(), [&](const Waiter* waiter) {
    return waiter->solver == solver || IsWithinShare(waiter->solver);
  });
}

void Admission::Drain(Duration patience) {
  std::unique_lock lock(mutex_);
  draining_ = true;
  emptied_.wait_for(lock, patience, [&] { return total_ == 0; });
}

int Admission::Running(const std::string& solver) const {
  const auto found = running_.find(solver);
  return found == running_.end() ? 0 : found->second;
}

bool Admission::IsWithinShare(const std::string& solver) const {
  return Running(solver) < std::max(options_.max_calls * 3 / 4, 1);
}

void Admission::Admit(const std::string& solver) {
  ++total_;
  ++running_[solver];
}

}  // namespace puzzled::daemon
