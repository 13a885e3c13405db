// Restricts the calling process with Landlock. Set PR_SET_NO_NEW_PRIVS first.

#pragma once

namespace puzzled::daemon {

// Processes outside can no longer be traced, or opened under /proc. Returns whether they cannot be
// signalled either, which takes Linux 6.12. Before Linux 5.19 it does nothing.
bool IsolateFromOtherProcesses();

// Leaves only the library folders, and those of LD_LIBRARY_PATH, to read. False if it cannot.
bool HideAllFilesButLibraries();

}  // namespace puzzled::daemon
