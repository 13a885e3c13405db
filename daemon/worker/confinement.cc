#include "daemon/worker/confinement.h"

#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>

#include "daemon/worker/landlock.h"
#include "daemon/worker/syscall_filter.h"

namespace puzzled::daemon {
namespace {

void LimitProcess() {
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  // Orphans stay below the worker, where the daemon finds them.
  prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
  // The daemon has raised its own limit, and each descriptor can hold the kernel's memory.
  constexpr rlim_t kMaxDescriptors = 1024;
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_max = std::min(descriptors.rlim_max, kMaxDescriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace

void Confine() {
  LimitProcess();
  const bool signals_are_scoped = IsolateFromOtherProcesses();
  ForbidEscapes(/*filter_signals=*/!signals_are_scoped);
}

std::optional<std::string> EnterSandbox() {
  LimitProcess();
  if (!HideAllFilesButLibraries()) {
    return "the kernel has no Landlock (Linux 5.13 or later, with landlock in its lsm= list)";
  }
  if (!AllowOnlyComputing()) return "the kernel refused a seccomp filter";
  return std::nullopt;
}

}  // namespace puzzled::daemon
