#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "common/mutex.h"
#include "common/units.h"
#include "daemon/tables/table_cache.h"
#include "daemon/tables/table_memory.h"
#include "daemon/worker/table_messages.h"

namespace puzzled::daemon {

// A worker, as the store knows it. The store writes the atomic fields and the pool reads them.
struct TableUser {
  const std::string solver;
  const std::string build;
  std::atomic<uint64_t> work_bytes = 0;  // What it may allocate for the tables that it is building.
  std::atomic<int> builds = 0;
  std::atomic<bool> should_retire = false;  // What it holds is needed, once it has no call.
};

// The one owner of all shared tables. It lets one worker build each, gives the others the result,
// keeps it on disk, and holds them all to one limit on memory and one on threads. It trusts nothing
// that a worker asks. Thread-safe, and tables are read and written on a thread of its own.
class TableStore {
 public:
  static constexpr size_t kMaxTables = 128;  // In memory, where each takes a descriptor.

  struct Options {
    uint64_t max_memory = uint64_t{2} << 30;
    uint32_t threads = 1;  // For all builds together, except that each solver may have one.
    std::string cache_folder = {};
    Duration idle_time = std::chrono::minutes(5);  // Then a table that nobody uses is let go.
  };

  struct Answer {
    TableReply reply;
    std::shared_ptr<TableMemory> memory = nullptr;
  };

  explicit TableStore(Options options);
  ~TableStore();

  // `user` must last until Forget.
  Answer Handle(TableUser& user, const TableRequest& request, const std::string& key);

  // Closes all the tables of a worker that has ended.
  void Forget(TableUser& user);

  // Lets go of what has been idle for too long. Call it now and then.
  void Sweep();

  uint64_t bytes() const;
  uint32_t building_threads() const { return building_threads_; }

 private:
  struct Table {
    enum State { kLoading, kUnclaimed, kBuilding, kReady };

    State state;
    std::string solver;
    std::shared_ptr<TableMemory> memory;
    TableRequest sizes;       // With the threads that were granted; none once it is ready.
    uint64_t work_bytes = 0;  // Likewise.
    bool saving = false;
    std::set<TableUser*> users = {};  // While it is being built, the builder alone.
    Clock::time_point last_used = Clock::now();

    uint64_t charge() const { return sizes.bytes + sizes.draft_bytes + work_bytes; }
    bool can_be_dropped() const { return state == kReady && users.empty() && !saving; }
  };
  using Tables = std::map<std::string, Table>;  // By their names in the cache.

  Answer Open(TableUser& user, const std::string& name, const TableRequest& request)
      PUZZLED_REQUIRES(mutex_);
  int Create(TableUser& user, const std::string& name, TableRequest request)
      PUZZLED_REQUIRES(mutex_);
  uint32_t ThreadsFor(const std::string& solver, const TableRequest& request) const
      PUZZLED_REQUIRES(mutex_);
  int MakeRoom(TableUser& user, uint64_t bytes) PUZZLED_REQUIRES(mutex_);
  bool AskOthersForRoom(const TableUser& user, uint64_t bytes) PUZZLED_REQUIRES(mutex_);
  std::vector<Tables::iterator> LeastRecentlyUsedFirst() PUZZLED_REQUIRES(mutex_);
  Answer Finish(TableUser& user, Tables::iterator entry) PUZZLED_REQUIRES(mutex_);
  void EndBuild(Table& table) PUZZLED_REQUIRES(mutex_);
  void Close(TableUser& user, Tables::iterator entry) PUZZLED_REQUIRES(mutex_);
  void Erase(Tables::iterator entry) PUZZLED_REQUIRES(mutex_);
  void StartLoad(Tables::iterator entry, bool draft) PUZZLED_REQUIRES(mutex_);
  void StartSave(Tables::iterator entry, bool draft) PUZZLED_REQUIRES(mutex_);
  uint64_t Charged() const PUZZLED_REQUIRES(mutex_);

  void RunDiskJobs();

  const Options options_;
  const TableCache cache_;
  std::atomic<uint32_t> building_threads_ = 0;

  mutable Mutex mutex_;
  Tables tables_ PUZZLED_GUARDED_BY(mutex_);
  std::set<std::string> damaged_ PUZZLED_GUARDED_BY(mutex_);  // In the cache.
  std::map<const TableUser*, Clock::time_point> last_crowded_ PUZZLED_GUARDED_BY(mutex_);
  // Each is run without the mutex.
  std::deque<std::function<void()>> disk_jobs_ PUZZLED_GUARDED_BY(mutex_);
  bool stopping_ PUZZLED_GUARDED_BY(mutex_) = false;
  std::condition_variable wake_;
  std::thread disk_thread_;
};

}  // namespace puzzled::daemon
