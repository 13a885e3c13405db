#include "daemon/pool/worker_pool.h"

#include <algorithm>
#include <csignal>
#include <utility>

#include "common/status_macros.h"

namespace puzzled::daemon {
namespace {

// A runaway worker takes about 20 MiB in this time.
constexpr auto kInspectionInterval = std::chrono::milliseconds(10);

// An idle worker that holds more has leaked, or has a heap in pieces.
constexpr uint64_t kMostIdleMemory = uint64_t{256} << 20;

}  // namespace

WorkerPool::WorkerPool(Options options)
    : options_(std::move(options)),
      admission_(options_.admission),
      supervisor_([this] { Supervise(); }) {}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  supervisor_.join();
}

absl::StatusOr<std::shared_ptr<Lease>> WorkerPool::Acquire(
    const std::shared_ptr<PluginImage>& image, Admission::Place place, const Lease::Terms& terms,
    const Cancelled& cancelled) {
  std::shared_ptr<Worker> worker = TakeIdle(image);
  // The wait is fixed now, so that further crashes cannot put this call off for ever.
  const Clock::time_point next_start = image->crashes.next_start();
  while (worker == nullptr && Clock::now() < std::min(next_start, image->crashes.next_start())) {
    if (cancelled()) return absl::CancelledError();
    std::this_thread::sleep_for(kInspectionInterval);
    worker = TakeIdle(image);
  }
  if (worker == nullptr) {
    ASSIGN_OR_RETURN(worker, Worker::Start(options_.program, *image));
  }
  auto lease = std::make_shared<Lease>(std::move(worker), std::move(place), terms);
  const std::lock_guard lock(mutex_);
  leases_.push_back(lease);
  if (std::exchange(supervisor_asleep_, false)) wake_.notify_one();
  return lease;
}

void WorkerPool::Release(const std::shared_ptr<Lease>& lease,
                         const std::shared_ptr<PluginImage>& image, bool reusable) {
  std::shared_ptr<Worker> worker = lease->End();
  reusable = reusable && worker != nullptr;
  if (!reusable) lease->worker().process().Kill();
  {
    const std::lock_guard lock(mutex_);
    std::erase(leases_, lease);
    if (reusable) idle_.push_front({std::move(worker), image, Clock::now()});
  }
  lease->GiveUpPlace();
}

std::shared_ptr<Worker> WorkerPool::TakeIdle(const std::shared_ptr<PluginImage>& image) {
  while (true) {
    std::unique_lock lock(mutex_);
    const auto found = std::find_if(idle_.begin(), idle_.end(),
                                    [&](const Idle& idle) { return idle.image.lock() == image; });
    if (found == idle_.end()) return nullptr;
    std::shared_ptr<Worker> worker = std::move(found->worker);
    idle_.erase(found);
    lock.unlock();
    if (worker->IsSound()) return worker;
  }
}

std::list<WorkerPool::Idle> WorkerPool::TakeRetired() {
  const Clock::time_point now = Clock::now();
  const size_t most_idle = 2 * static_cast<size_t>(options_.admission.max_calls) + 16;
  std::list<Idle> retired;
  size_t kept = 0;
  for (auto next = idle_.begin(); next != idle_.end();) {
    const auto idle = next++;
    const std::shared_ptr<PluginImage> image = idle->image.lock();
    if (kept == most_idle || image == nullptr || image->retired ||
        now - idle->since > options_.idle_time ||
        idle->worker->memory().Bytes() > kMostIdleMemory || !idle->worker->IsSound()) {
      retired.splice(retired.end(), idle_, idle);
    } else {
      ++kept;
    }
  }
  return retired;
}

void WorkerPool::Supervise() {
  constexpr auto kRetirementInterval = std::chrono::milliseconds(200);
  Clock::time_point next_retirement;
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    {
      const std::vector<std::shared_ptr<Lease>> leases = leases_;
      std::list<Idle> retired;
      if (Clock::now() >= next_retirement) {
        retired = TakeRetired();
        next_retirement = Clock::now() + kRetirementInterval;
      }
      lock.unlock();
      for (const std::shared_ptr<Lease>& lease : leases) lease->Enforce(admission_);
    }
    lock.lock();
    if (stopping_) break;
    // Waking this thread for every call would cost more than a small solve does.
    wake_.wait_for(lock, kInspectionInterval);
    const bool lately_busy =
        !leases_.empty() ||
        (!idle_.empty() && Clock::now() - idle_.front().since < kRetirementInterval);
    if (lately_busy || stopping_) continue;
    supervisor_asleep_ = true;
    wake_.wait_for(lock, kRetirementInterval);
    supervisor_asleep_ = false;
  }
}

void WorkerPool::KillAll() {
  const std::lock_guard lock(mutex_);
  for (const Idle& idle : idle_) idle.worker->process().Signal(SIGKILL);
  for (const std::shared_ptr<Lease>& lease : leases_) lease->worker().process().Kill();
  idle_.clear();
}

}  // namespace puzzled::daemon
