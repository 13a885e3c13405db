#include "daemon/worker/huge_pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

#include "common/huge_pages.h"

namespace puzzled::daemon {

void* MapInHugePages(int memory, size_t size, int protection, int flags) {
  if (size < 8 * kHugePageBytes) return mmap(nullptr, size, protection, flags, memory, 0);

  // A huge page must be aligned in the address space as it is in the file.
  const size_t page = getpagesize();
  const size_t pages = (size + page - 1) / page * page;
  void* const room =
      mmap(nullptr, pages + kHugePageBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) return MAP_FAILED;
  const size_t before = -reinterpret_cast<uintptr_t>(room) % kHugePageBytes;
  char* const data = static_cast<char*>(room) + before;
  if (mmap(data, size, protection, flags | MAP_FIXED, memory, 0) == MAP_FAILED) {
    munmap(room, pages + kHugePageBytes);
    return MAP_FAILED;
  }
  munmap(room, before);
  munmap(data + pages, kHugePageBytes - before);
  if ((protection & PROT_WRITE) == 0) CollapseIntoHugePages(data, size);
  return data;
}

}  // namespace puzzled::daemon
