// The tables that this process has open. One that has to be built is built on a thread of its own
// that outlasts the call, so that no deadline or cancellation has to wait for a table, and none can
// keep it from being finished. With only one thread, the call that needs a table builds it to the
// end, and is not charged for the time.

#include "puzzled/internal/tables/loader.h"

#include <algorithm>
#include <future>
#include <list>
#include <thread>
#include <utility>

#include "common/mutex.h"
#include "puzzled/internal/budget/platform.h"
#include "puzzled/internal/tables/builder.h"

namespace puzzled::internal {
namespace {

using std::chrono_literals::operator""ms;

using GraphMakerSource = absl::FunctionRef<MakeGraph()>;

struct Job {
  bool Finishes(Budget::Clock::duration wait = {}) const {
    return !built.valid() || built.wait_for(wait) == std::future_status::ready;
  }

  std::string key;
  std::unique_ptr<HostedTable> table;  // Null after a build that failed.
  const Budget::Clock::time_point begun = Budget::Clock::now();
  BuildStatus status;
  std::shared_future<void> built;   // Not valid if the table was ready.
  std::function<void()> unstarted;  // The build, if there is no thread for it.
};

class Registry {
 public:
  struct Found {
    std::shared_ptr<Job> job;
    bool worth_asking_again = false;  // If there is no job.
  };

  static Registry& Get() {
    static auto* const kRegistry = new Registry();  // Never destroyed: its threads may be at work.
    return *kRegistry;
  }

  // Does not wait. An order with no threads takes the table only if the host has it ready.
  Found Find(const TableOrder& order, GraphMakerSource copy_puzzle) {
    const MutexLock lock(mutex_);
    const auto found = std::find_if(jobs_.begin(), jobs_.end(),
                                    [&](const auto& job) { return job->key == order.key; });
    if (found != jobs_.end()) {
      jobs_.splice(jobs_.begin(), jobs_, found);
      return {jobs_.front()};
    }
    // Asking costs as much as a small search does.
    const Budget::Clock::time_point now = Budget::Clock::now();
    if (order.threads == 0 && now - last_miss_ < 50ms) return {};
    std::unique_ptr<HostedTable> table = OpenTable(order);
    if (table->is_open()) {
      jobs_.push_front(Start(order, copy_puzzle, std::move(table)));
      return {jobs_.front()};
    }
    last_miss_ = now;
    const bool made_room = table->answer() != PUZZLED_TABLE_WAIT && CloseOneUnused();
    return {nullptr, made_room || table->answer() != PUZZLED_TABLE_NO_ROOM};
  }

 private:
  static std::shared_ptr<Job> Start(const TableOrder& order, GraphMakerSource copy_puzzle,
                                    std::unique_ptr<HostedTable> table) {
    auto job = std::make_shared<Job>();
    job->key = order.key;
    job->table = std::move(table);
    if (job->table->answer() == PUZZLED_TABLE_READY) return job;
    // Not std::async, whose result would keep the job that keeps it.
    const auto promise = std::make_shared<std::promise<void>>();
    job->built = promise->get_future();
    auto build = [job, order, make_graph = copy_puzzle(), promise] {
      try {
        BuildTable(order, make_graph, *job->table, job->status);
        promise->set_value();
      } catch (...) {
        job->table.reset();
        promise->set_exception(std::current_exception());
      }
    };
    if (platform::HasThreads()) {
      std::thread(std::move(build)).detach();
    } else {
      job->unstarted = std::move(build);
    }
    return job;
  }

  // The one that has gone unused for longest.
  bool CloseOneUnused() PUZZLED_REQUIRES(mutex_) {
    const auto unused = std::find_if(jobs_.rbegin(), jobs_.rend(),
                                     [](const auto& job) { return job.use_count() == 1; });
    if (unused == jobs_.rend()) return false;
    jobs_.erase(std::next(unused).base());
    return true;
  }

  Mutex mutex_;
  std::list<std::shared_ptr<Job>> jobs_ PUZZLED_GUARDED_BY(mutex_);  // The latest used first.
  Budget::Clock::time_point last_miss_ PUZZLED_GUARDED_BY(mutex_);
};

// Null if the budget stops first, or if the host has no room.
std::shared_ptr<Job> AwaitOpen(const TableOrder& order, GraphMakerSource copy_puzzle,
                               Budget& budget) {
  std::chrono::milliseconds pause = 1ms;
  while (true) {
    Registry::Found found = Registry::Get().Find(order, copy_puzzle);
    if (!found.worth_asking_again || !budget.Poll()) return std::move(found.job);
    std::this_thread::sleep_for(pause);
    pause = std::min(pause + 1ms, 10ms);
  }
}

void BuildHere(Job& job, Budget& budget) {
  job.status.on_report = [&] { budget.Pulse(); };
  budget.RunUncharged(std::exchange(job.unstarted, nullptr));
  job.status.on_report = nullptr;
}

void AwaitBuilt(const TableOrder& order, Job& job, Budget& budget) {
  const auto show_build = [&](Progress& progress) {
    const auto elapsed = Budget::Clock::now() - job.begun;
    progress.table = {job.status.depth, job.status.states, order.states, elapsed};
  };
  budget.RunAmended(show_build, [&] {
    if (job.unstarted != nullptr) BuildHere(job, budget);
    while (!job.Finishes(1ms) && budget.Poll()) {
    }
  });
  const Budget::Clock::duration time_to_save = budget.limits().table_home.time_to_save;
  if (budget.stop() != Budget::Stop::kTime || time_to_save == 0ms || order.fill) return;
  job.status.draft_wanted = true;
  const auto deadline = Budget::Clock::now() + time_to_save;
  while (job.status.draft_wanted && !job.Finishes(1ms) && Budget::Clock::now() < deadline) {
  }
}

// Such a build cannot be stopped, so it has to be needed now and to end within seconds.
bool IsWorthOnlyThread(const TableOrder& order, LoadMode mode) {
  constexpr uint64_t kMaxStates = 100'000'000;
  return mode == LoadMode::kWait && order.states <= kMaxStates;
}

}  // namespace

Table TableLoader::Load(TableOrder order, GraphMakerSource copy_puzzle) {
  const Budget::Limits& limits = budget_.limits();
  // One at a time, so that building takes no more threads than the call was granted.
  const bool may_build = complete() && (platform::HasThreads() ? mode_ >= LoadMode::kFetch
                                                               : IsWorthOnlyThread(order, mode_));
  const bool waits = may_build && mode_ == LoadMode::kWait;
  order.home = limits.table_home;
  order.threads = may_build ? 1 : 0;
  if (waits) order.threads = std::max(limits.threads, limits.table_home.build_threads);
  const std::shared_ptr<Job> job =
      waits ? AwaitOpen(order, copy_puzzle, budget_) : Registry::Get().Find(order, copy_puzzle).job;
  if (job == nullptr) return {};
  if (waits) AwaitBuilt(order, *job, budget_);
  if (!job->Finishes()) return {};
  if (job->built.valid()) job->built.get();  // Throws what the build threw.
  return Table({job, job->table->data()});
}

}  // namespace puzzled::internal
