#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mutex.h"
#include "common/units.h"

namespace puzzled {

// A child in a process group of its own. Destroying it kills the group. Thread-safe.
class ChildProcess {
 public:
  static constexpr int kDevNull = -1;

  struct Options {
    // The program's path, then its arguments.
    std::vector<std::string> command;
    // The child's descriptor i is descriptors[i], or /dev/null. It gets no others.
    std::vector<int> descriptors;
    // "NAME=value" entries. Absent: inherit ours.
    std::optional<std::vector<std::string>> environment = std::nullopt;
    // A process group to join, which is then the caller's to kill. 0: one of its own.
    pid_t group = 0;
  };

  // The child starts with default signal handling and nothing blocked.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(const Options& options);

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { Kill(); }

  pid_t pid() const { return pid_; }

  void Signal(int signal);
  void SignalGroup(int signal);

  // Gives every thread in the group a tenth of the usual share of the processors. It cannot be
  // undone.
  void LowerPriority();

  // Whether the child has ended, or does so within `timeout`.
  bool HasEnded(Duration timeout = {});

  // Kills what is left of the group and returns the child's wait status. May be called again.
  int Kill();

 private:
  explicit ChildProcess(pid_t pid) : pid_(pid) {}

  const pid_t pid_;
  Mutex mutex_;
  // Once it is set, pid_ may be someone else's.
  std::optional<int> wait_status_ PUZZLED_GUARDED_BY(mutex_);
};

// "was killed by SIGSEGV" or "exited with status 3".
std::string DescribeExit(int wait_status);

}  // namespace puzzled
