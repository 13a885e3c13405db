#include "daemon/worker/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

namespace puzzled::daemon {
namespace {

// landlock_ruleset_attr, with the fields that Debian 12's headers lack. An older kernel takes it as
// long as those are zero.
struct RulesetAttributes {
  uint64_t handled_access_fs = 0;
  uint64_t handled_access_net = 0;
  uint64_t scoped = 0;
};

constexpr uint64_t kFirstFileRights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
constexpr uint64_t kMoveBetweenFolders = 1 << 13;  // LANDLOCK_ACCESS_FS_REFER.
constexpr uint64_t kScopeSignals = 1 << 1;         // LANDLOCK_SCOPE_SIGNAL.

// The versions of Landlock that brought these.
constexpr int kReferVersion = 2;
constexpr int kScopeVersion = 6;

// Negative if there is no Landlock.
int64_t Version() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

class Ruleset {
 public:
  explicit Ruleset(const RulesetAttributes& denied)
      : descriptor_(
            static_cast<int>(syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0))) {}
  Ruleset(const Ruleset&) = delete;
  Ruleset& operator=(const Ruleset&) = delete;
  ~Ruleset() { close(descriptor_); }

  // A path that does not exist is passed over.
  void Allow(const std::string& path, uint64_t rights) const {
    const landlock_path_beneath_attr rule = {rights, open(path.c_str(), O_PATH | O_CLOEXEC)};
    syscall(SYS_landlock_add_rule, descriptor_, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
  }

  bool Enforce() const { return syscall(SYS_landlock_restrict_self, descriptor_, 0) == 0; }

 private:
  const int descriptor_;
};

}  // namespace

bool IsolateFromOtherProcesses() {
  const int64_t version = Version();
  if (version < kReferVersion) return false;
  // Any ruleset isolates, but it has to restrict something. This one gives back what it takes.
  const bool scoped = version >= kScopeVersion;
  const Ruleset ruleset(
      {.handled_access_fs = kMoveBetweenFolders, .scoped = scoped ? kScopeSignals : 0});
  ruleset.Allow("/", kMoveBetweenFolders);
  return ruleset.Enforce() && scoped;
}

bool HideAllFilesButLibraries() {
  // Later rights, such as truncating, need system calls that the sandbox does not have.
  const Ruleset ruleset({.handled_access_fs = kFirstFileRights});
  // Python lists a folder to import from it, and our own package is beside the worker.
  constexpr uint64_t kReadFolder = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
  for (const char* path : {"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"}) {
    ruleset.Allow(path, kReadFolder);
  }
  std::error_code ignored;
  const std::filesystem::path worker = std::filesystem::read_symlink("/proc/self/exe", ignored);
  ruleset.Allow(worker.parent_path() / "python", kReadFolder);
  // The SDK reads the second, to hold a search to its memory limit.
  for (const char* path : {"/etc/ld.so.cache", "/proc/self/statm"}) {
    ruleset.Allow(path, LANDLOCK_ACCESS_FS_READ_FILE);
  }
  const char* const setting = std::getenv("LD_LIBRARY_PATH");
  std::string_view folders = setting != nullptr ? setting : "";
  while (!folders.empty()) {
    const std::string folder(folders.substr(0, folders.find(':')));
    ruleset.Allow(folder, LANDLOCK_ACCESS_FS_READ_FILE);
    folders.remove_prefix(std::min(folder.size() + 1, folders.size()));
  }
  return ruleset.Enforce();
}

}  // namespace puzzled::daemon
