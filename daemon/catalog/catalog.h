#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mutex.h"
#include "daemon/catalog/plugin_file.h"
#include "puzzled/v1/plugin.pb.h"

namespace puzzled::daemon {

// The solvers in the plugin folders, kept up to date by a thread of its own. It polls, since
// inotify misses network file systems and swapped links. Thread-safe.
class Catalog {
 public:
  struct Options {
    std::vector<std::filesystem::path> folders;      // Earlier ones win.
    std::optional<std::string> only = {};            // Load no other solver.
    std::optional<std::filesystem::path> file = {};  // Load this, in place of the folders.
    ProbeTerms probe = {};
    bool checks_permissions = true;  // Load nothing that anyone may write to.
  };

  // Hears when a solver starts or stops being fit to call.
  using HealthListener = std::function<void(const std::string& solver, bool healthy)>;

  Catalog(Options options, WorkerPool& pool);
  ~Catalog();

  // Waits until what was in the folders at the start has been probed.
  void AwaitLoaded();

  // Has the folders looked at now, and refused files tried again. Returns a ticket at once.
  uint64_t RequestReload();

  // Whether the probes that were under way after that look have ended. Later ones do not count.
  bool HasReloaded(uint64_t ticket) const;

  // Tells `listener` of the present solvers, and of every change from now on.
  void SetHealthListener(HealthListener listener);

  // NOT_FOUND gives the nearest names, or why the file was refused. The build stays usable for as
  // long as it is held, whatever becomes of its file.
  absl::StatusOr<std::shared_ptr<const Build>> Find(const std::string& name) const;

  std::vector<std::shared_ptr<const Build>> List() const;
  v1::ListPluginsResponse Status() const;

 private:
  // What the watcher last saw. Never changed once it is published.
  struct View {
    std::map<std::string, std::shared_ptr<const Build>> served;
    std::map<std::string, bool> health;   // For every name that has a file.
    std::set<std::string> passed_over;    // By Options::only.
    std::set<std::string> unrun_scripts;  // NAME, for any other NAME.py.
    v1::ListPluginsResponse status;
  };

  // Of two files for one solver, the one with the lesser key is served.
  struct FileKey {
    auto operator<=>(const FileKey&) const = default;

    std::string name;
    size_t folder;
    bool is_script;
  };

  struct Entry {
    std::unique_ptr<PluginFile> file;
    Clock::time_point last_seen;
  };

  struct Reload {
    uint64_t ticket;
    std::vector<std::pair<FileKey, uint64_t>> probes;  // That it waits for, by their numbers.
  };

  std::shared_ptr<const View> view() const;
  void Watch();
  void Scan(bool reload);
  void ScanFolder(size_t folder, bool reload);
  void LookAt(const std::filesystem::path& path, size_t folder, bool reload);
  void Publish();
  Reload BeginReload(uint64_t ticket) const;
  bool HasEnded(const Reload& reload) const;

  const Options options_;
  WorkerPool& pool_;

  // The watcher's own.
  std::map<FileKey, Entry> files_;
  std::deque<Reload> reloads_;  // Under way, the oldest first.
  std::map<size_t, std::string> folder_errors_;
  std::set<std::string> passed_over_;
  std::set<std::string> unrun_scripts_;

  mutable Mutex mutex_;
  std::shared_ptr<const View> view_ PUZZLED_GUARDED_BY(mutex_) = std::make_shared<View>();
  HealthListener listener_ PUZZLED_GUARDED_BY(mutex_);
  uint64_t reloads_asked_ PUZZLED_GUARDED_BY(mutex_) = 0;
  uint64_t reloads_done_ PUZZLED_GUARDED_BY(mutex_) = 0;
  bool stopping_ PUZZLED_GUARDED_BY(mutex_) = false;
  std::condition_variable changed_;
  std::thread watcher_;
};

}  // namespace puzzled::daemon
