#pragma once

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>

namespace puzzled {

// Has the kernel kill this process group, with SIGKILL, once the far end of the pipe `lifeline`
// closes: that is, when the parent ends in any way. The caller leads its process group.
//
// PR_SET_PDEATHSIG would fire when the spawning *thread* ends, and would spare our own children.
inline void DieWithParent(int lifeline) {
  fcntl(lifeline, F_SETFD, FD_CLOEXEC);
  fcntl(lifeline, F_SETOWN, -getpid());
  fcntl(lifeline, F_SETSIG, SIGKILL);
  fcntl(lifeline, F_SETFL, O_ASYNC);
  pollfd already_closed = {lifeline, POLLIN, 0};
  if (poll(&already_closed, 1, 0) > 0) _exit(1);
}

}  // namespace puzzled
