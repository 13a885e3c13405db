#include "daemon/pool/work_counter.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <utility>

namespace puzzled::daemon {

absl::StatusOr<WorkCounter::Made> WorkCounter::Make() {
  FileDescriptor file(memfd_create("puzzled-work", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  // If the worker could shrink the file, reading it would crash the daemon.
  if (!file.valid() || ftruncate(file.get(), sizeof(uint64_t)) != 0 ||
      fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
    return SystemError("cannot make a worker's counter");
  }
  void* const memory = mmap(nullptr, sizeof(uint64_t), PROT_READ, MAP_SHARED, file.get(), 0);
  if (memory == MAP_FAILED) return SystemError("cannot map a worker's counter");
  auto* const count = static_cast<std::atomic<uint64_t>*>(memory);
  return Made{std::unique_ptr<WorkCounter>(new WorkCounter(count)), std::move(file)};
}

WorkCounter::~WorkCounter() { munmap(count_, sizeof(uint64_t)); }

}  // namespace puzzled::daemon
