#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>

namespace puzzled::daemon {

// What a process and all its descendants hold.
struct Usage {
  uint64_t private_bytes = 0;  // Resident or swapped, with their page tables; not mapped files.
  // Shared mappings that can be written to, at their full size, since their pages need not be
  // resident in any one process. The daemon's own tables are left out.
  uint64_t shared_bytes = 0;
  int processes = 0;
  int threads = 0;
};

// Whether the first thread of a process is waiting for something other than a processor or the
// disk.
bool IsAsleep(pid_t process);

// Measures a worker through /proc. For one thread.
class ProcessTree {
 public:
  explicit ProcessTree(pid_t root) : root_(root) {}

  // Stops counting once it has found more than `max_threads`.
  Usage Measure(int max_threads);

 private:
  void AddMemory(pid_t process, const std::string& thread_folder, const std::string& status,
                 Usage& usage);

  const pid_t root_;
  // The root's list of mappings is long, so it is read again only when their size has changed.
  uint64_t mapped_bytes_ = 0;
  uint64_t shared_bytes_ = 0;
};

}  // namespace puzzled::daemon
