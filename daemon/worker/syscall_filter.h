// Restricts the calling process with seccomp. A system call that is refused fails with an error, so
// that the plugin can say what it could not do. Each returns false if the kernel has no seccomp.

#pragma once

namespace puzzled::daemon {

// Refuses what would take a process out of the worker's group and tree, hide memory from the
// daemon, or change another process. With `filter_signals`, only the worker itself can be
// signalled.
bool ForbidEscapes(bool filter_signals);

// Refuses all but memory, threads, clocks, reading files, and the descriptors that are open.
bool AllowOnlyComputing();

}  // namespace puzzled::daemon
