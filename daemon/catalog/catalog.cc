#include "daemon/catalog/catalog.h"

#include <algorithm>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/log.h"
#include "common/plugin_files.h"
#include "common/text.h"
#include "daemon/catalog/snapshot.h"

namespace puzzled::daemon {
namespace {

constexpr auto kScanInterval = std::chrono::milliseconds(200);
constexpr auto kProbeWait = std::chrono::milliseconds(10);

// A linker deletes its output before it writes the new one, and that must leave no gap.
constexpr auto kRemovalDelay = std::chrono::milliseconds(600);

v1::PluginStatus StatusOf(const PluginFile& file, bool shadowed) {
  if (file.build() == nullptr) {
    return file.probing() ? v1::PLUGIN_STATUS_LOADING : v1::PLUGIN_STATUS_REFUSED;
  }
  if (shadowed) return v1::PLUGIN_STATUS_SHADOWED;
  return file.failure().empty() ? v1::PLUGIN_STATUS_SERVING : v1::PLUGIN_STATUS_FAILING;
}

}  // namespace

Catalog::Catalog(Options options, WorkerPool& pool)
    : options_(std::move(options)), pool_(pool), reloads_asked_(1), watcher_([this] { Watch(); }) {}

void Catalog::AwaitLoaded() {
  MutexLock lock(mutex_);
  changed_.wait(lock.native(), [&]() PUZZLED_REQUIRES(mutex_) { return reloads_done_ > 0; });
}

Catalog::~Catalog() {
  {
    const MutexLock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  watcher_.join();
}

uint64_t Catalog::RequestReload() {
  const MutexLock lock(mutex_);
  changed_.notify_all();
  return ++reloads_asked_;
}

bool Catalog::HasReloaded(uint64_t ticket) const {
  const MutexLock lock(mutex_);
  return reloads_done_ >= ticket;
}

void Catalog::SetHealthListener(HealthListener listener) {
  const MutexLock lock(mutex_);
  listener_ = std::move(listener);
  for (const auto& [name, healthy] : view_->health) listener_(name, healthy);
}

std::shared_ptr<const Catalog::View> Catalog::view() const {
  const MutexLock lock(mutex_);
  return view_;
}

absl::StatusOr<std::shared_ptr<const Build>> Catalog::Find(const std::string& name) const {
  const std::shared_ptr<const View> seen = view();
  if (const auto found = seen->served.find(name); found != seen->served.end()) return found->second;
  for (const v1::Plugin& plugin : seen->status.plugins()) {
    if (plugin.name() != name || plugin.error().empty()) continue;
    const std::string file = std::filesystem::path(plugin.file()).filename();
    return absl::NotFoundError(absl::StrCat(file, " was refused: ", plugin.error()));
  }
  if (seen->unrun_scripts.contains(name)) {
    return absl::NotFoundError(
        absl::StrCat(name, ".py is not served until it is called ", name, ".puzzle.py"));
  }
  std::vector<std::string> known(seen->passed_over.begin(), seen->passed_over.end());
  for (const auto& [served, build] : seen->served) known.push_back(served);
  return absl::NotFoundError(NoSuchSolver(name) + Suggestion(name, known));
}

std::vector<std::shared_ptr<const Build>> Catalog::List() const {
  const std::shared_ptr<const View> seen = view();
  std::vector<std::shared_ptr<const Build>> builds;
  builds.reserve(seen->served.size());
  for (const auto& [name, build] : seen->served) builds.push_back(build);
  return builds;
}

v1::ListPluginsResponse Catalog::Status() const { return view()->status; }

void Catalog::Watch() {
  uint64_t reloads_begun = 0;
  Clock::time_point next_scan;
  MutexLock lock(mutex_);
  while (!stopping_) {
    const bool reload = reloads_asked_ > reloads_begun;
    reloads_begun = reloads_asked_;
    lock.Unlock();
    if (reload || Clock::now() >= next_scan) {
      Scan(reload);
      next_scan = Clock::now() + kScanInterval;
    }
    if (reload) reloads_.push_back(BeginReload(reloads_begun));
    // One probe that hangs must not hold up the others, or the next scan.
    const Clock::time_point wait_end = Clock::now() + kProbeWait;
    bool probing = false;
    for (auto& [key, entry] : files_) {
      entry.file->Collect(wait_end - Clock::now());
      probing |= entry.file->probing();
    }
    Publish();
    lock.Lock();
    while (!reloads_.empty() && HasEnded(reloads_.front())) {
      reloads_done_ = reloads_.front().ticket;
      reloads_.pop_front();
      changed_.notify_all();
    }
    if (probing) continue;
    changed_.wait_until(lock.native(), next_scan, [&]() PUZZLED_REQUIRES(mutex_) {
      return stopping_ || reloads_asked_ > reloads_begun;
    });
  }
}

Catalog::Reload Catalog::BeginReload(uint64_t ticket) const {
  Reload reload = {ticket, {}};
  for (const auto& [key, entry] : files_) {
    if (entry.file->probing()) reload.probes.emplace_back(key, entry.file->probes_started());
  }
  return reload;
}

bool Catalog::HasEnded(const Reload& reload) const {
  return std::none_of(reload.probes.begin(), reload.probes.end(), [&](const auto& probe) {
    const auto found = files_.find(probe.first);
    if (found == files_.end()) return false;
    const PluginFile& file = *found->second.file;
    return file.probing() && file.probes_started() == probe.second;
  });
}

void Catalog::Scan(bool reload) {
  if (options_.file) {
    LookAt(*options_.file, 0, reload);
    return;
  }
  passed_over_.clear();
  unrun_scripts_.clear();
  for (size_t folder = 0; folder < options_.folders.size(); ++folder) ScanFolder(folder, reload);
}

void Catalog::ScanFolder(size_t folder, bool reload) {
  const std::filesystem::path& path = options_.folders[folder];
  const Clock::time_point now = Clock::now();
  const bool world_writable = options_.checks_permissions && AnyoneMayWrite(path);
  std::error_code error;
  for (std::filesystem::directory_iterator item(path, error), end;
       !world_writable && !error && item != end; item.increment(error)) {
    if (IsPluginInFolder(item->path())) {
      LookAt(item->path(), folder, reload);
    } else if (IsScript(item->path())) {
      unrun_scripts_.insert(SolverNameOf(item->path()));
    }
  }
  if (error || world_writable) {
    // Not knowing what is there is no reason to remove it.
    const std::string message = Printable(
        absl::StrCat(path.native(), ": ", world_writable ? kWorldWritable : error.message()));
    if (folder_errors_[folder] != message) Log("folder_refused", {{"error", message}});
    folder_errors_[folder] = message;
    return;
  }
  folder_errors_.erase(folder);
  std::erase_if(files_, [&](const auto& item) {
    const auto& [key, entry] = item;
    const bool gone =
        key.folder == folder && now - entry.last_seen > (reload ? Duration() : kRemovalDelay);
    if (gone) Log("plugin_removed", {{"file", entry.file->path().native()}});
    return gone;
  });
}

void Catalog::LookAt(const std::filesystem::path& path, size_t folder, bool reload) {
  const std::string name = Printable(SolverNameOf(path));
  if (!options_.file && options_.only && name != *options_.only) {
    passed_over_.insert(name);
    return;
  }
  Entry& entry = files_[{name, folder, IsScript(path)}];
  if (entry.file == nullptr) {
    entry.file =
        std::make_unique<PluginFile>(path, pool_, options_.probe, options_.checks_permissions);
  }
  entry.last_seen = Clock::now();
  entry.file->Look(/*retry=*/reload);
}

void Catalog::Publish() {
  auto fresh = std::make_shared<View>();
  fresh->passed_over = passed_over_;
  fresh->unrun_scripts = unrun_scripts_;
  for (const auto& [folder, message] : folder_errors_) fresh->status.add_folder_errors(message);
  for (const auto& [key, entry] : files_) {
    const std::string& name = key.name;
    const PluginFile& file = *entry.file;
    v1::Plugin& plugin = *fresh->status.add_plugins();
    plugin.set_name(name);
    plugin.set_file(Printable(file.path().native()));
    plugin.set_status(StatusOf(file, /*shadowed=*/fresh->served.contains(name)));
    plugin.set_error(file.failure().empty() ? file.refusal() : file.failure());
    fresh->health[name] |= plugin.status() == v1::PLUGIN_STATUS_SERVING;
    if (file.build() == nullptr) continue;
    plugin.set_build(file.build()->image->build);
    fresh->served.emplace(name, file.build());
  }

  const MutexLock lock(mutex_);
  const std::shared_ptr<const View> old = std::exchange(view_, fresh);
  if (!listener_ || old->health == fresh->health) return;
  for (const auto& [name, healthy] : old->health) {
    if (!fresh->health.contains(name)) listener_(name, false);
  }
  for (const auto& [name, healthy] : fresh->health) listener_(name, healthy);
}

}  // namespace puzzled::daemon
