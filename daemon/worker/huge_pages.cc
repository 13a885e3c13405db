#include "daemon/worker/huge_pages.h"

#include <sys/mman.h>

#include <cstdint>
#include <tuple>

namespace puzzled::daemon {
namespace {

constexpr size_t kPage = 4096;
constexpr size_t kHugePage = size_t{2} << 20;
constexpr size_t kWorthHugePages = 8 * kHugePage;

// MADV_COLLAPSE, of Linux 6.1. Unlike MADV_HUGEPAGE, it works on shared memory by default.
constexpr int kCollapse = 25;

}  // namespace

void* MapInHugePages(int memory, size_t size, int protection, int flags) {
  if (size < kWorthHugePages) return mmap(nullptr, size, protection, flags, memory, 0);

  // A huge page must be aligned in the address space as it is in the file.
  const size_t pages = (size + kPage - 1) / kPage * kPage;
  void* const room =
      mmap(nullptr, pages + kHugePage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) return MAP_FAILED;
  const size_t before = -reinterpret_cast<uintptr_t>(room) % kHugePage;
  char* const data = static_cast<char*>(room) + before;
  if (mmap(data, size, protection, flags | MAP_FIXED, memory, 0) == MAP_FAILED) {
    munmap(room, pages + kHugePage);
    return MAP_FAILED;
  }
  munmap(room, before);
  munmap(data + pages, kHugePage - before);

  // The kernel passes over a range that has no page at all.
  const volatile char* const bytes = data;
  for (size_t offset = 0; offset < size; offset += kHugePage) std::ignore = char{bytes[offset]};
  madvise(data, size / kHugePage * kHugePage, kCollapse);
  return data;
}

}  // namespace puzzled::daemon
