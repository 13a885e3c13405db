#include "daemon/pool/worker_pool.h"

#include <algorithm>
#include <csignal>
#include <utility>

#include "common/status_macros.h"
#include "daemon/report/errors.h"

namespace puzzled::daemon {
namespace {

// A runaway worker takes about 20 MiB in this time.
constexpr auto kInspectionInterval = std::chrono::milliseconds(10);
constexpr auto kIdleInspectionInterval = std::chrono::milliseconds(200);

constexpr uint64_t kMaxIdleMemoryTogether = 2 * Worker::kMaxIdleMemory;

}  // namespace

WorkerPool::WorkerPool(Options options)
    : options_(std::move(options)),
      admission_(options_.admission),
      tables_(options_.tables),
      supervisor_([this] { Supervise(); }) {}

WorkerPool::~WorkerPool() {
  {
    const MutexLock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  supervisor_.join();
}

WorkerPool::Counts WorkerPool::counts() {
  const MutexLock lock(mutex_);
  return {static_cast<int>(leases_.size()), static_cast<int>(idle_.size())};
}

absl::StatusOr<std::shared_ptr<Lease>> WorkerPool::Acquire(
    const std::shared_ptr<PluginImage>& image, std::unique_ptr<Place> place,
    const Lease::Terms& terms, const Cancelled& cancelled) {
  std::shared_ptr<Worker> worker = TakeIdle(image, terms.runs_long);
  // The wait is fixed now, so that further crashes cannot put this call off for ever.
  const Clock::time_point next_start = image->crashes.next_start();
  while (worker == nullptr && Clock::now() < std::min(next_start, image->crashes.next_start())) {
    if (cancelled()) return absl::CancelledError();
    std::this_thread::sleep_for(kInspectionInterval);
    worker = TakeIdle(image, terms.runs_long);
  }
  if (worker == nullptr) {
    ASSIGN_OR_RETURN(worker, StartWorker(image));
  }
  auto lease = std::make_shared<Lease>(std::move(worker), std::move(place), terms);
  const MutexLock lock(mutex_);
  leases_.push_back(lease);
  if (supervisor_asleep_) wake_.notify_one();
  supervisor_asleep_ = false;
  return lease;
}

absl::StatusOr<std::shared_ptr<Worker>> WorkerPool::StartWorker(
    const std::shared_ptr<PluginImage>& image) {
  const MutexLock one_at_a_time(start_mutex_);
  while (true) {
    absl::StatusOr<std::shared_ptr<Worker>> worker =
        Worker::Start(options_.worker, image, table_server_);
    if (!IsShortage(worker.status())) return worker;
    // The system is out of descriptors or processes, and idle workers hold both.
    std::list<Idle> retired;
    const MutexLock lock(mutex_);
    if (idle_.empty()) return Overloaded(worker.status().message());
    retired.splice(retired.end(), idle_, std::prev(idle_.end()));
  }
}

void WorkerPool::Release(const std::shared_ptr<Lease>& lease,
                         const std::shared_ptr<PluginImage>& image, bool reusable) {
  std::shared_ptr<Worker> worker = lease->End();
  reusable = reusable && worker != nullptr && !worker->should_retire();
  if (!reusable) lease->worker().process().Kill();
  std::list<Idle> retired;
  {
    const MutexLock lock(mutex_);
    std::erase(leases_, lease);
    if (reusable) idle_.push_front({std::move(worker), image, Clock::now()});
    if (std::ssize(idle_) > options_.max_idle()) {
      retired.splice(retired.end(), idle_, std::prev(idle_.end()));
    }
  }
  lease->GiveUpPlace();
}

// A process cannot get its priority back, so a worker that has lost it takes only calls that have
// outrun a trial.
std::shared_ptr<Worker> WorkerPool::TakeIdle(const std::shared_ptr<PluginImage>& image,
                                             bool runs_long) {
  while (true) {
    MutexLock lock(mutex_);
    const auto find = [&](bool lowered) PUZZLED_REQUIRES(mutex_) {
      return std::find_if(idle_.begin(), idle_.end(), [&](const Idle& idle) {
        return idle.worker->is_lowered() == lowered && idle.image.lock() == image;
      });
    };
    auto found = find(/*lowered=*/runs_long);
    if (found == idle_.end() && runs_long) found = find(/*lowered=*/false);
    if (found == idle_.end()) return nullptr;
    std::shared_ptr<Worker> worker = std::move(found->worker);
    idle_.erase(found);
    lock.Unlock();
    if (worker->IsSound() && !worker->should_retire()) return worker;
  }
}

void WorkerPool::Supervise() {
  Clock::time_point next_idle_inspection;
  MutexLock lock(mutex_);
  while (!stopping_) {
    lock.Unlock();
    InspectBusy();
    if (Clock::now() >= next_idle_inspection) {
      InspectIdle();
      tables_.Sweep();
      next_idle_inspection = Clock::now() + kIdleInspectionInterval;
    }
    lock.Lock();
    if (stopping_) break;
    // Waking this thread for every call would cost more than a small solve does.
    wake_.wait_for(lock.native(), kInspectionInterval);
    const bool lately_busy =
        !leases_.empty() ||
        (!idle_.empty() && Clock::now() - idle_.front().since < kIdleInspectionInterval);
    if (lately_busy || stopping_) continue;
    supervisor_asleep_ = true;
    wake_.wait_for(lock.native(), kIdleInspectionInterval);
    supervisor_asleep_ = false;
  }
}

void WorkerPool::InspectBusy() {
  MutexLock lock(mutex_);
  const std::vector<std::shared_ptr<Lease>> leases = leases_;
  lock.Unlock();
  std::vector<Worker*> long_runners;
  for (const std::shared_ptr<Lease>& lease : leases) {
    const Worker::Footprint footprint = lease->worker().Measure();
    lease->Enforce(footprint, admission_);
    // The time of a child process does not show in its parent's.
    if (footprint.has_children || lease->RunsLong()) long_runners.push_back(&lease->worker());
  }
  // While each has a core, small calls get their turn soon enough. A lower priority would then only
  // put the searches behind the machine's other programs.
  if (!options_.lowers_long_calls || long_runners.size() <= options_.admission.threads) return;
  for (Worker* worker : long_runners) worker->LowerPriority();
}

// It holds one worker at a time, so that a worker which StartWorker retires frees its descriptors.
void WorkerPool::InspectIdle() {
  std::vector<std::weak_ptr<Worker>> workers;
  {
    const MutexLock lock(mutex_);
    for (const Idle& idle : idle_) workers.emplace_back(idle.worker);
  }
  uint64_t memory = 0;
  for (const std::weak_ptr<Worker>& seen : workers) {
    const std::shared_ptr<Worker> worker = seen.lock();
    if (worker == nullptr) continue;
    const Worker::Footprint footprint = worker->Measure();
    const MutexLock lock(mutex_);
    const auto idle = std::find_if(idle_.begin(), idle_.end(),
                                   [&](const Idle& other) { return other.worker == worker; });
    if (idle == idle_.end()) continue;
    if (MayStay(*idle, footprint) && memory + footprint.own_memory() <= kMaxIdleMemoryTogether) {
      memory += footprint.own_memory();
    } else {
      idle_.erase(idle);  // It dies with `worker`, outside the lock.
    }
  }
}

bool WorkerPool::MayStay(Idle& idle, const Worker::Footprint& footprint) const {
  // More than this between two inspections is a thread that the plugin has left running.
  constexpr auto kMaxIdleProcessorTime = kIdleInspectionInterval / 10;
  const Duration used = idle.worker->ProcessorTime();
  const bool runs = used - idle.processor_time.value_or(used) > kMaxIdleProcessorTime;
  idle.processor_time = footprint.builds_tables ? std::nullopt : std::optional(used);

  const std::shared_ptr<PluginImage> image = idle.image.lock();
  const bool wanted =
      image != nullptr && !image->retired && Clock::now() - idle.since <= options_.idle_time;
  const bool quiet = !runs && !footprint.has_children && !footprint.over_threads;
  const bool lean = !footprint.over_memory && footprint.own_memory() <= Worker::kMaxIdleMemory;
  return wanted && quiet && lean && !idle.worker->should_retire() && idle.worker->IsSound();
}

void WorkerPool::KillAll() {
  const MutexLock lock(mutex_);
  for (const Idle& idle : idle_) idle.worker->process().SignalGroup(SIGKILL);
  for (const std::shared_ptr<Lease>& lease : leases_) lease->KillForShutdown();
  for (const Idle& idle : idle_) idle.worker->process().Kill();
  idle_.clear();
}

}  // namespace puzzled::daemon
