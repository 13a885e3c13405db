#include "daemon/tables/table_store.h"

#include <algorithm>
#include <utility>

#include "common/log.h"
#include "daemon/report/metrics.h"
#include "puzzled/abi.h"

namespace puzzled::daemon {
namespace {

// Keeps sums of a plugin's numbers from overflowing.
constexpr uint64_t kMaxSize = uint64_t{1} << 48;

// A worker that wants a table asks far more often than this.
constexpr auto kStillAsking = std::chrono::milliseconds(500);

std::string DraftName(const std::string& name) { return name + "-draft"; }

uint64_t WorkBytes(const TableRequest& request) {
  if (request.threads == 0) return 0;
  return request.work_bytes + (request.threads - 1) * request.thread_bytes;
}

}  // namespace

TableStore::TableStore(Options options)
    : options_(std::move(options)),
      cache_(options_.cache_folder),
      disk_thread_([this] { RunDiskJobs(); }) {}

TableStore::~TableStore() {
  {
    const MutexLock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  disk_thread_.join();
}

TableStore::Answer TableStore::Handle(TableUser& user, const TableRequest& request,
                                      const std::string& key) {
  const std::string name = TableCache::NameFor(user.build, key, request.bytes);
  const MutexLock lock(mutex_);
  if (request.kind == TableRequest::kOpen) return Open(user, name, request);
  const auto entry = tables_.find(name);
  if (entry == tables_.end() || !entry->second.users.contains(&user)) {
    return {{PUZZLED_TABLE_NO_ROOM}};
  }
  const Table& table = entry->second;
  if (request.kind == TableRequest::kClose) {
    Close(user, entry);
    return {{PUZZLED_TABLE_READY}};
  }
  const bool may_save = table.state == Table::kBuilding && !table.saving;
  if (may_save && request.kind == TableRequest::kFinish) return Finish(user, entry);
  if (may_save && request.kind == TableRequest::kSaveDraft) StartSave(entry, /*draft=*/true);
  return {{table.saving ? PUZZLED_TABLE_WAIT : PUZZLED_TABLE_READY}};
}

TableStore::Answer TableStore::Open(TableUser& user, const std::string& name,
                                    const TableRequest& request) {
  if (!tables_.contains(name)) {
    if (request.threads == 0) return {{PUZZLED_TABLE_WAIT}};
    const int answer = Create(user, name, request);
    if (answer != PUZZLED_TABLE_READY) return {{answer}};
  }
  Table& table = tables_.at(name);
  table.last_used = Clock::now();
  if (table.state == Table::kReady) {
    table.users.insert(&user);
    return {{PUZZLED_TABLE_READY}, table.memory};
  }
  if (table.state != Table::kUnclaimed || request.threads == 0) return {{PUZZLED_TABLE_WAIT}};
  table.state = Table::kBuilding;
  table.users.insert(&user);
  user.work_bytes += table.work_bytes;
  ++user.builds;
  return {{PUZZLED_TABLE_BUILD, table.sizes.threads}, table.memory};
}

// Returns PUZZLED_TABLE_READY once the table has its entry, and otherwise the answer for `user`.
int TableStore::Create(TableUser& user, const std::string& name, TableRequest request) {
  if (std::max({request.bytes, request.draft_bytes, request.work_bytes, request.thread_bytes}) >
      kMaxSize) {
    return PUZZLED_TABLE_NO_ROOM;
  }
  const bool cached = !damaged_.contains(name) && cache_.Has(name);
  if (cached) {
    request = {.threads = 0, .bytes = request.bytes};
  } else {
    request.threads = ThreadsFor(user.solver, request);
    if (request.threads == 0) return PUZZLED_TABLE_WAIT;
  }
  Table table = {.state = Table::kUnclaimed,
                 .solver = user.solver,
                 .memory = nullptr,
                 .sizes = request,
                 .work_bytes = WorkBytes(request)};
  const int room = MakeRoom(user, table.charge());
  if (room == PUZZLED_TABLE_NO_ROOM) {
    LogSoon("table_refused", {{"solver", user.solver}, {"bytes", table.charge()}});
  }
  if (room != PUZZLED_TABLE_READY) return room;
  table.memory = TableMemory::Make(request.bytes + request.draft_bytes);
  if (table.memory == nullptr) return PUZZLED_TABLE_NO_ROOM;
  building_threads_ += request.threads;
  const auto entry = tables_.emplace(name, std::move(table)).first;
  if (cached || (request.draft_bytes > 0 && cache_.Has(DraftName(name)))) {
    StartLoad(entry, /*draft=*/!cached);
  }
  return PUZZLED_TABLE_READY;
}

// 0 if the build has to wait.
uint32_t TableStore::ThreadsFor(const std::string& solver, const TableRequest& request) const {
  const uint32_t free = options_.threads - std::min<uint32_t>(options_.threads, building_threads_);
  if (free == 0) {
    // Each solver may still have one build, so that one that never ends cannot hold up the others.
    const bool has_one = std::any_of(tables_.begin(), tables_.end(), [&](const auto& entry) {
      return entry.second.solver == solver && entry.second.sizes.threads > 0;
    });
    return has_one ? 0 : 1;
  }
  TableRequest granted = request;
  granted.threads = std::min(request.threads, free);
  uint64_t room = options_.max_memory - std::min(options_.max_memory, Charged());
  for (const auto& [name, table] : tables_) {
    if (table.can_be_dropped()) room += table.charge();
  }
  while (granted.threads > 1 && granted.bytes + granted.draft_bytes + WorkBytes(granted) > room) {
    --granted.threads;
  }
  return granted.threads;
}

// Returns PUZZLED_TABLE_READY if there is room now, and otherwise the answer for `user`.
int TableStore::MakeRoom(TableUser& user, uint64_t bytes) {
  if (bytes > options_.max_memory) return PUZZLED_TABLE_NO_ROOM;
  const auto fits = [&]() PUZZLED_REQUIRES(mutex_) {
    return tables_.size() < kMaxTables && Charged() + bytes <= options_.max_memory;
  };
  for (const Tables::iterator entry : LeastRecentlyUsedFirst()) {
    if (fits()) break;
    if (entry->second.can_be_dropped()) Erase(entry);
  }
  if (fits()) return PUZZLED_TABLE_READY;
  if (!AskOthersForRoom(user, bytes)) {
    last_crowded_.erase(&user);
    return PUZZLED_TABLE_NO_ROOM;
  }
  last_crowded_[&user] = Clock::now();
  return PUZZLED_TABLE_CROWDED;
}

// Asks workers to retire, so that their tables can go. Returns whether waiting can help: it cannot
// if those in the way are waiting for room themselves.
bool TableStore::AskOthersForRoom(const TableUser& user, uint64_t bytes) {
  const auto can_retire = [&](const TableUser* other) PUZZLED_REQUIRES(mutex_) {
    const auto crowded = last_crowded_.find(other);
    const bool waits =
        crowded != last_crowded_.end() && Clock::now() - crowded->second < kStillAsking;
    return other != &user && !waits && other->builds == 0;
  };
  uint64_t kept = Charged();
  size_t count = tables_.size();
  std::vector<TableUser*> in_the_way;
  const auto would_fit = [&] { return count < kMaxTables && kept + bytes <= options_.max_memory; };
  for (const Tables::iterator entry : LeastRecentlyUsedFirst()) {
    const Table& table = entry->second;
    if (would_fit() || table.state != Table::kReady) continue;
    if (!std::all_of(table.users.begin(), table.users.end(), can_retire)) continue;
    in_the_way.insert(in_the_way.end(), table.users.begin(), table.users.end());
    kept -= table.charge();
    --count;
  }
  if (!would_fit()) {
    return std::any_of(tables_.begin(), tables_.end(),
                       [](const auto& entry) { return entry.second.state != Table::kReady; });
  }
  for (TableUser* other : in_the_way) other->should_retire = true;
  return true;
}

std::vector<TableStore::Tables::iterator> TableStore::LeastRecentlyUsedFirst() {
  std::vector<Tables::iterator> entries;
  entries.reserve(tables_.size());
  for (auto entry = tables_.begin(); entry != tables_.end(); ++entry) entries.push_back(entry);
  std::sort(entries.begin(), entries.end(),
            [](auto a, auto b) { return a->second.last_used < b->second.last_used; });
  return entries;
}

TableStore::Answer TableStore::Finish(TableUser& user, Tables::iterator entry) {
  Table& table = entry->second;
  if (!table.memory->Seal(table.sizes.bytes)) return {{PUZZLED_TABLE_NO_ROOM}};
  EndBuild(table);
  table.state = Table::kReady;
  table.last_used = Clock::now();
  CountTableBuilt(user.solver);
  LogSoon("table_built", {{"solver", user.solver}, {"bytes", table.sizes.bytes}});
  StartSave(entry, /*draft=*/false);
  return {{PUZZLED_TABLE_READY}, table.memory};
}

void TableStore::EndBuild(Table& table) {
  if (table.state == Table::kBuilding) {
    TableUser& builder = **table.users.begin();
    builder.work_bytes -= table.work_bytes;
    --builder.builds;
  }
  building_threads_ -= table.sizes.threads;
  table.sizes = {.threads = 0, .bytes = table.sizes.bytes};
  table.work_bytes = 0;
}

void TableStore::Close(TableUser& user, Tables::iterator entry) {
  Table& table = entry->second;
  if (table.state == Table::kBuilding) {
    Erase(entry);
  } else {
    table.users.erase(&user);
    table.last_used = Clock::now();
  }
}

void TableStore::Erase(Tables::iterator entry) {
  EndBuild(entry->second);
  tables_.erase(entry);
}

void TableStore::Forget(TableUser& user) {
  const MutexLock lock(mutex_);
  last_crowded_.erase(&user);
  for (const Tables::iterator entry : LeastRecentlyUsedFirst()) {
    if (entry->second.users.contains(&user)) Close(user, entry);
  }
}

void TableStore::Sweep() {
  const MutexLock lock(mutex_);
  for (const Tables::iterator entry : LeastRecentlyUsedFirst()) {
    const Table& table = entry->second;
    const Duration unused = Clock::now() - table.last_used;
    if (table.state == Table::kUnclaimed && unused > kStillAsking) {
      Erase(entry);
      continue;
    }
    if (unused <= options_.idle_time) continue;
    if (table.state == Table::kBuilding) (*table.users.begin())->should_retire = true;
    if (table.can_be_dropped()) Erase(entry);
  }
}

uint64_t TableStore::bytes() const {
  const MutexLock lock(mutex_);
  return Charged();
}

uint64_t TableStore::Charged() const {
  uint64_t total = 0;
  for (const auto& [name, table] : tables_) total += table.charge();
  return total;
}

// Nothing else erases a table that is loading.
void TableStore::StartLoad(Tables::iterator entry, bool draft) {
  Table& table = entry->second;
  table.state = Table::kLoading;
  const uint64_t bytes = table.sizes.bytes + table.sizes.draft_bytes;
  disk_jobs_.emplace_back([this, entry, draft, bytes, memory = table.memory] {
    const std::string& name = entry->first;
    const bool loaded = cache_.Load(draft ? DraftName(name) : name, memory->descriptor(), bytes);
    if (!loaded) memory->Clear(bytes);
    const MutexLock lock(mutex_);
    if (draft) {
      entry->second.state = Table::kUnclaimed;
    } else if (loaded && memory->Seal(bytes)) {
      entry->second.state = Table::kReady;
    } else {
      damaged_.insert(name);
      Erase(entry);
    }
  });
  wake_.notify_one();
}

void TableStore::StartSave(Tables::iterator entry, bool draft) {
  Table& table = entry->second;
  table.saving = true;
  const uint64_t bytes = table.sizes.bytes + table.sizes.draft_bytes;
  // A builder that dies takes its table with it, whose memory must not linger in this queue.
  disk_jobs_.emplace_back(
      [this, name = entry->first, draft, bytes, weak_memory = std::weak_ptr(table.memory)] {
        const std::shared_ptr<TableMemory> memory = weak_memory.lock();
        if (memory == nullptr) return;
        cache_.Save(draft ? DraftName(name) : name, memory->descriptor(), bytes);
        if (!draft) cache_.Remove(DraftName(name));
        const MutexLock lock(mutex_);
        if (!draft) damaged_.erase(name);
        const auto saved = tables_.find(name);
        if (saved != tables_.end() && saved->second.memory == memory) saved->second.saving = false;
      });
  wake_.notify_one();
}

void TableStore::RunDiskJobs() {
  MutexLock lock(mutex_);
  while (true) {
    wake_.wait(lock.native(),
               [this]() PUZZLED_REQUIRES(mutex_) { return stopping_ || !disk_jobs_.empty(); });
    if (disk_jobs_.empty()) return;
    const std::function<void()> job = std::move(disk_jobs_.front());
    disk_jobs_.pop_front();
    lock.Unlock();
    job();
    lock.Lock();
  }
}

}  // namespace puzzled::daemon
