#pragma once

#include <sys/types.h>

#include <cstdint>

#include "common/file_descriptor.h"

namespace puzzled {

// Reads how much memory one process holds. Thread-safe.
class ResidentMemory {
 public:
  explicit ResidentMemory(pid_t pid);

  // Resident bytes that are the process's own, so not mapped files. 0 once it has ended.
  uint64_t Bytes() const;

 private:
  FileDescriptor statm_;
};

}  // namespace puzzled
