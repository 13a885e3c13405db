// The tables of this process. Each is fetched on a thread of its own that outlasts the call, so
// that no deadline or cancellation has to wait for a table, and none can keep it from being
// finished.

#include "puzzled/internal/tables/loader.h"

#include <algorithm>
#include <future>
#include <list>
#include <mutex>
#include <thread>

#include "puzzled/internal/tables/builder.h"

namespace puzzled::internal {
namespace {

using std::chrono_literals::operator""ms;

constexpr uint64_t kMostBytesKept = uint64_t{512} << 20;

// Within the margin that the daemon leaves after a time limit.
constexpr auto kTimeToSaveDraft = 400ms;

struct Job {
  bool Finishes(Budget::Clock::duration patience = {}) const {
    return result.wait_for(patience) == std::future_status::ready;
  }

  std::string key;
  uint64_t bytes = 0;
  std::atomic<bool> draft_wanted = false;
  std::shared_future<BuiltTable> result;
};

class Registry {
 public:
  static Registry& Instance() {
    static auto* const kInstance = new Registry();  // Never destroyed: its threads may be at work.
    return *kInstance;
  }

  // Null if there is no job for the order and `start` is false.
  std::shared_ptr<Job> Find(TableOrder order, bool start) {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(jobs_.begin(), jobs_.end(),
                                    [&](const auto& job) { return job->key == order.key; });
    if (found != jobs_.end()) {
      jobs_.splice(jobs_.begin(), jobs_, found);
      if (IsSound(*jobs_.front())) return jobs_.front();
      jobs_.pop_front();
    }
    if (!start) return nullptr;
    jobs_.push_front(Start(std::move(order)));
    uint64_t kept = 0;
    jobs_.remove_if([&](const auto& job) {
      return (kept += job->bytes) > kMostBytesKept && job != jobs_.front() && job->Finishes();
    });
    return jobs_.front();
  }

 private:
  static bool IsSound(const Job& job) {
    return !job.Finishes() || job.result.get().file == nullptr ||
           job.result.get().file->IsUntouched();
  }

  static std::shared_ptr<Job> Start(TableOrder order) {
    auto job = std::make_shared<Job>();
    job->key = order.key;
    job->bytes = order.entries;
    // Not std::async, whose result would keep the job that keeps it.
    std::promise<BuiltTable> promise;
    job->result = promise.get_future();
    std::thread([job, order = std::move(order), promise = std::move(promise)]() mutable {
      try {
        promise.set_value(FetchTable(order, job->draft_wanted));
      } catch (...) {
        promise.set_exception(std::current_exception());
      }
    }).detach();
    return job;
  }

  std::mutex mutex_;
  std::list<std::shared_ptr<Job>> jobs_;  // Guarded by mutex_. The latest used first.
};

void Await(Job& job, Budget& budget) {
  while (!job.Finishes(1ms) && budget.Poll()) {
  }
  const TableHome* home = budget.limits().table_home;
  if (budget.stop() != Budget::Stop::kTime || home == nullptr || !home->ends_with_call) return;
  job.draft_wanted = true;
  const auto deadline = Budget::Clock::now() + kTimeToSaveDraft;
  while (job.draft_wanted && !job.Finishes(1ms) && Budget::Clock::now() < deadline) {
  }
}

}  // namespace

Table TableLoader::Find(const std::string& key, uint64_t entries, MakeGraph make_graph) {
  const Budget::Limits& limits = budget_.limits();
  const std::string prefix = limits.table_home == nullptr ? "" : limits.table_home->prefix;
  // One at a time, so that building takes no more threads than the call was granted.
  const bool start = patience_ != Patience::kIfReady && complete();
  const std::shared_ptr<Job> job =
      Registry::Instance().Find({key, entries, std::move(make_graph), prefix,
                                 patience_ == Patience::kWait ? limits.threads : 1},
                                start);
  if (start && patience_ == Patience::kWait) Await(*job, budget_);
  if (job != nullptr && job->Finishes()) return Table(job->result.get().bytes);

  return {};
}

}  // namespace puzzled::internal
