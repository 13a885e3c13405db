#include "common/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "common/file_descriptor.h"

namespace puzzled {
namespace {

std::vector<char*> NullTerminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// Returns 0 or an errno. posix_spawn, because fork can deadlock while gRPC's threads run.
int Spawn(const ChildProcess::Options& options, const std::vector<FileDescriptor>& descriptors,
          pid_t& pid) {
  const int count = static_cast<int>(descriptors.size());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int fd = 0; fd < count; ++fd) {
    if (descriptors[fd].valid()) {
      posix_spawn_file_actions_adddup2(&actions, descriptors[fd].get(), fd);
    } else {
      posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, count);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setpgroup(&attributes, options.group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  const int error =
      posix_spawnp(&pid, options.command[0].c_str(), &actions, &attributes,
                   NullTerminated(options.command).data(),
                   options.environment ? NullTerminated(*options.environment).data() : environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

// It leaves the child to be reaped, so that its number stays ours.
bool HasExited(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// With an invalid descriptor, it waits for all of `timeout`.
void WaitUntilReadable(const FileDescriptor& descriptor, Duration timeout) {
  const Clock::time_point start = Clock::now();
  pollfd ready = {descriptor.get(), POLLIN, 0};
  while (true) {
    const Duration left = std::max<Duration>(timeout - (Clock::now() - start), Duration());
    const timespec wait = absl::ToTimespec(absl::FromChrono(left));
    if (ppoll(&ready, 1, &wait, nullptr) >= 0 || errno != EINTR) return;
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(const Options& options) {
  const std::string failure = "cannot start " + options.command[0];
  // Copies above the child's numbers, so that placing one cannot overwrite another.
  std::vector<FileDescriptor> copies;
  for (const int fd : options.descriptors) {
    const int above = static_cast<int>(options.descriptors.size());
    copies.emplace_back(fd == kDevNull ? kDevNull : fcntl(fd, F_DUPFD_CLOEXEC, above));
    if (fd != kDevNull && !copies.back().valid()) return SystemError(failure);
  }
  pid_t pid = 0;
  errno = Spawn(options, copies, pid);
  if (errno != 0) return SystemError(failure);
  return std::unique_ptr<ChildProcess>(new ChildProcess(pid));
}

void ChildProcess::Signal(int signal) {
  const MutexLock lock(mutex_);
  if (!wait_status_) kill(pid_, signal);
}

void ChildProcess::SignalGroup(int signal) {
  const MutexLock lock(mutex_);
  if (!wait_status_) kill(-pid_, signal);
}

void ChildProcess::LowerPriority() {
  constexpr int kNiceValue = 10;
  const MutexLock lock(mutex_);
  if (!wait_status_) setpriority(PRIO_PGRP, pid_, kNiceValue);
}

bool ChildProcess::HasEnded(Duration timeout) {
  MutexLock lock(mutex_);
  if (wait_status_ || HasExited(pid_)) return true;
  if (timeout <= Duration()) return false;
  // Only a wait takes a descriptor, since the daemon has few to spare for each worker.
  const FileDescriptor process(static_cast<int>(syscall(SYS_pidfd_open, pid_, 0)));
  lock.Unlock();
  WaitUntilReadable(process, timeout);
  lock.Lock();
  return wait_status_ || HasExited(pid_);
}

int ChildProcess::Kill() {
  const MutexLock lock(mutex_);
  if (!wait_status_) {
    kill(-pid_, SIGKILL);
    kill(pid_, SIGKILL);  // In case it left its group.
    int status = 0;
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
    }
    wait_status_ = status;
  }
  return *wait_status_;
}

std::string DescribeExit(int wait_status) {
  if (!WIFSIGNALED(wait_status)) {
    return absl::StrCat("exited with status ", WEXITSTATUS(wait_status));
  }
  const char* name = sigabbrev_np(WTERMSIG(wait_status));
  if (name == nullptr) return absl::StrCat("was killed by signal ", WTERMSIG(wait_status));
  return absl::StrCat("was killed by SIG", name);
}

}  // namespace puzzled
