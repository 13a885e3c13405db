// A search that reads a large table at random misses the TLB every time, unless its pages are huge.

#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <tuple>

namespace puzzled {

inline constexpr size_t kHugePageBytes = size_t{2} << 20;

// Puts mapped memory in huge pages, if the kernel can and `data` is aligned to one.
inline void CollapseIntoHugePages(void* data, size_t size) {
  // MADV_COLLAPSE, of Linux 6.1. Unlike MADV_HUGEPAGE, it works on shared memory by default.
  constexpr int kCollapse = 25;
  // It passes over a range that has no page at all.
  const auto* const bytes = static_cast<const volatile char*>(data);
  for (size_t offset = 0; offset < size; offset += kHugePageBytes) {
    std::ignore = char{bytes[offset]};
  }
  madvise(data, size / kHugePageBytes * kHugePageBytes, kCollapse);
}

}  // namespace puzzled
