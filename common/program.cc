#include "common/program.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "absl/synchronization/mutex.h"

namespace puzzled {

namespace {

// A closed standard stream gets a descriptor on which its use fails. Otherwise the next socket
// would take its number, and output would go there.
void ReserveStandardStreams() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

// Before gRPC's constructors, which open descriptors too.
[[gnu::section(".preinit_array"), gnu::used]] void (*const kBeforeAll)() = ReserveStandardStreams;

}  // namespace

void InitProgram() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // If it was left ignored, no child's exit status could be read.
  setenv("GRPC_VERBOSITY", "ERROR", /*overwrite=*/0);  // Recent releases remark on every hang-up.
  // Debian's abseil has this on even in release builds, and gRPC takes many locks a call.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
}

}  // namespace puzzled
