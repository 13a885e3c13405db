#pragma once

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>

namespace puzzled {

// Has the kernel kill a process group, with SIGKILL, once the far end of the pipe `lifeline`
// closes: that is, when whoever holds it ends in any way. One of the group must keep the near end
// open.
//
// PR_SET_PDEATHSIG would fire when the spawning *thread* ends, and would spare grandchildren.
inline void TieGroupToLifeline(pid_t group, int lifeline) {
  fcntl(lifeline, F_SETOWN, -group);
  fcntl(lifeline, F_SETSIG, SIGKILL);
  fcntl(lifeline, F_SETFL, O_ASYNC);
}

// The same, for the group that the caller leads.
inline void DieWithParent(int lifeline) {
  fcntl(lifeline, F_SETFD, FD_CLOEXEC);
  TieGroupToLifeline(getpid(), lifeline);
  pollfd already_closed = {lifeline, POLLIN, 0};
  if (poll(&already_closed, 1, 0) > 0) _exit(1);
}

}  // namespace puzzled
