#include "daemon/pool/admission.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "daemon/report/errors.h"

namespace puzzled::daemon {
namespace {

// The number of waiting calls bounds the memory of requests this small.
constexpr uint64_t kSmallRequest = uint64_t{16} << 10;

}  // namespace

Place::~Place() { admission_.Leave(*this); }

uint32_t Place::TakeThreads(uint32_t wanted, uint32_t elsewhere) {
  if (is_trial()) return 1;
  const MutexLock lock(admission_.mutex_);
  uint32_t& in_use = admission_.threads_in_use_;
  in_use -= threads_;
  const uint32_t all = admission_.options_.threads;
  const uint32_t free = all - std::min(all, in_use + elsewhere);
  threads_ = std::max(std::min(wanted, free), 1U);
  in_use += threads_;
  return threads_;
}

void Place::GiveUpThreads() {
  const MutexLock lock(admission_.mutex_);
  admission_.threads_in_use_ -= std::exchange(threads_, 0);
}

std::deque<Admission::Applicant>* Admission::Solver::NextFor(Place::Kind kind) {
  std::deque<Applicant>& regular = waiting[Place::kRegular];
  std::deque<Applicant>& trial = waiting[Place::kTrial];
  if (kind == Place::kRegular && !regular.empty()) return &regular;
  return trial.empty() ? nullptr : &trial;
}

std::unique_ptr<Place> Admission::TryEnter(const std::string& solver, bool takes_trial) {
  const MutexLock lock(mutex_);
  return closed_ ? nullptr : Admit(solver, takes_trial);
}

void Admission::Apply(Applicant applicant) {
  MutexLock lock(mutex_);
  absl::StatusOr<std::unique_ptr<Place>> place = Decide(applicant);
  if (place.ok() && *place == nullptr) {
    queued_bytes_ += applicant.bytes;
    const Place::Kind kind = applicant.takes_trial ? Place::kTrial : Place::kRegular;
    std::deque<Applicant>& queue =
        applicant.is_part ? waiting_parts_ : solvers_[applicant.solver].waiting[kind];
    queue.push_back(std::move(applicant));
    return;
  }
  lock.Unlock();
  applicant.on_decision(std::move(place));
}

// A place, or a refusal, or null if the call is to wait.
absl::StatusOr<std::unique_ptr<Place>> Admission::Decide(const Applicant& applicant) {
  if (closed_) return ShuttingDown();
  std::unique_ptr<Place> place = applicant.is_part ? AdmitPart(applicant.solver)
                                                   : Admit(applicant.solver, applicant.takes_trial);
  if (place == nullptr) RETURN_IF_ERROR(CheckRoomToWait(applicant));
  return place;
}

std::unique_ptr<Place> Admission::Admit(const std::string& solver, bool takes_trial) {
  Solver& state = solvers_[solver];
  for (const Place::Kind kind : {Place::kRegular, Place::kTrial}) {
    if (kind == Place::kTrial && !takes_trial) break;
    if (running_[kind] == Capacity(kind) || !IsWithinShare(state, kind)) continue;
    ++running_[kind];
    ++state.running[kind];
    return std::unique_ptr<Place>(new Place(*this, solver, kind));
  }
  return nullptr;
}

std::unique_ptr<Place> Admission::AdmitPart(const std::string& solver) {
  if (running_parts_ >= options_.threads) return nullptr;
  std::unique_ptr<Place> place = Admit(solver, /*takes_trial=*/false);
  if (place == nullptr) return nullptr;
  place->is_part_ = true;
  ++running_parts_;
  return place;
}

std::optional<Admission::Decision> Admission::AdmitNextPart() {
  if (waiting_parts_.empty()) return std::nullopt;
  std::unique_ptr<Place> place = AdmitPart(waiting_parts_.front().solver);
  if (place == nullptr) return std::nullopt;
  Decision decision = {std::move(waiting_parts_.front()), std::move(place)};
  waiting_parts_.pop_front();
  queued_bytes_ -= decision.applicant.bytes;
  return decision;
}

absl::Status Admission::CheckRoomToWait(const Applicant& applicant) {
  if (applicant.is_part && waiting_parts_.size() >= options_.threads) {
    return Overloaded("each thread has a part of a job, and another that waits");
  }
  const Place::Kind kind = applicant.takes_trial ? Place::kTrial : Place::kRegular;
  if (std::ssize(solvers_[applicant.solver].waiting[kind]) >= options_.max_queue) {
    return Overloaded(absl::StrCat("the queue for ", applicant.solver, " is full (--max-queue ",
                                   options_.max_queue, ")"));
  }
  if (applicant.bytes <= kSmallRequest) return absl::OkStatus();
  uint64_t solvers_bytes = applicant.bytes;
  for (const std::deque<Applicant>& queue : solvers_[applicant.solver].waiting) {
    for (const Applicant& other : queue) solvers_bytes += other.bytes;
  }
  if (solvers_bytes > options_.max_queue_bytes / 4 * 3 ||
      queued_bytes_ + applicant.bytes > options_.max_queue_bytes) {
    return Overloaded(absl::StrCat("the calls that wait already hold ", FormatSize(queued_bytes_)));
  }
  return absl::OkStatus();
}

void Admission::Leave(const Place& place) {
  MutexLock lock(mutex_);
  --running_[place.kind_];
  --solvers_[place.solver_].running[place.kind_];
  threads_in_use_ -= place.threads_;
  if (place.is_part_) --running_parts_;
  std::optional<Decision> next = AdmitNext(place.kind_);
  std::optional<Decision> next_part = AdmitNextPart();
  lock.Unlock();
  if (next) next->applicant.on_decision(std::move(next->place));
  if (next_part) next_part->applicant.on_decision(std::move(next_part->place));
}

std::optional<Admission::Decision> Admission::AdmitNext(Place::Kind kind) {
  std::deque<Applicant>* best = nullptr;
  std::pair<int, Clock::time_point> best_rank;
  for (auto& [name, solver] : solvers_) {
    std::deque<Applicant>* const queue = solver.NextFor(kind);
    if (queue == nullptr || !IsWithinShare(solver, kind)) continue;
    const std::pair rank(solver.running[kind], queue->front().arrival);
    if (best == nullptr || rank < best_rank) {
      best = queue;
      best_rank = rank;
    }
  }
  if (best == nullptr) return std::nullopt;
  Applicant applicant = std::move(best->front());
  best->pop_front();
  queued_bytes_ -= applicant.bytes;
  std::unique_ptr<Place> place = Admit(applicant.solver, applicant.takes_trial);
  return Decision{std::move(applicant), std::move(place)};
}

void Admission::Sweep() {
  std::vector<Applicant> leaving;
  {
    const MutexLock lock(mutex_);
    const Clock::time_point now = Clock::now();
    const auto stays = [&](const Applicant& applicant) {
      return !applicant.cancelled() && now - applicant.arrival < options_.max_wait;
    };
    const auto sweep = [&](std::deque<Applicant>& queue) {
      const auto first_to_go = std::stable_partition(queue.begin(), queue.end(), stays);
      std::move(first_to_go, queue.end(), std::back_inserter(leaving));
      queue.erase(first_to_go, queue.end());
    };
    for (auto& [name, solver] : solvers_) std::ranges::for_each(solver.waiting, sweep);
    sweep(waiting_parts_);
    for (const Applicant& applicant : leaving) queued_bytes_ -= applicant.bytes;
    ForgetIdleSolvers();
  }
  for (const Applicant& applicant : leaving) {
    applicant.on_decision(applicant.cancelled()
                              ? absl::CancelledError()
                              : Overloaded(absl::StrCat("no worker came free for ",
                                                        applicant.solver, " (--max-queue-wait ",
                                                        FormatDuration(options_.max_wait), ")")));
  }
}

void Admission::ForgetIdleSolvers() {
  std::erase_if(solvers_, [](const auto& entry) {
    const Solver& solver = entry.second;
    return solver.running == std::array{0, 0} && solver.waiting[0].empty() &&
           solver.waiting[1].empty();
  });
}

bool Admission::IsWanted(const std::string& solver) const {
  const MutexLock lock(mutex_);
  return std::any_of(solvers_.begin(), solvers_.end(),
                     [&](const auto& entry) PUZZLED_REQUIRES(mutex_) {
                       const auto& [name, other] = entry;
                       return !other.waiting[Place::kRegular].empty() &&
                              (name == solver || IsWithinShare(other, Place::kRegular));
                     });
}

void Admission::Close() {
  const MutexLock lock(mutex_);
  closed_ = true;
}

Admission::Counts Admission::counts() const {
  const MutexLock lock(mutex_);
  Counts counts = {.running = running_[0] + running_[1],
                   .queued = static_cast<int>(waiting_parts_.size())};
  for (const auto& [name, solver] : solvers_) {
    counts.queued += static_cast<int>(solver.waiting[0].size() + solver.waiting[1].size());
  }
  return counts;
}

bool Admission::IsWithinShare(const Solver& solver, Place::Kind kind) const {
  return solver.running[kind] < std::max(Capacity(kind) * 3 / 4, 1);
}

int Admission::Capacity(Place::Kind kind) const {
  return kind == Place::kTrial ? options_.max_trials() : options_.max_calls;
}

}  // namespace puzzled::daemon
