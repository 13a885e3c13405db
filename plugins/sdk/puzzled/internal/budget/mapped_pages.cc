#include "puzzled/internal/budget/mapped_pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

#include "common/huge_pages.h"

namespace puzzled::internal {

MappedPages::~MappedPages() {
  if (pages_ != nullptr) munmap(pages_, bytes_);
}

bool MappedPages::Grow(size_t needed) {
  static const size_t kPageBytes = sysconf(_SC_PAGESIZE);
  const bool is_large = needed >= 2 * kHugePageBytes;
  const size_t spare = is_large ? needed / 32 : needed / 2;
  // Searches read at random, and would miss the TLB.
  const bool is_huge = is_large && budget_.memory().Fits(needed - bytes_ + spare + kHugePageBytes);
  const size_t unit = is_huge ? kHugePageBytes : kPageBytes;
  const size_t bytes = (needed + spare + unit - 1) / unit * unit;
  if (!reservation_.Grow(bytes - bytes_)) return false;
  void* const pages = pages_ == nullptr ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                        : mremap(pages_, bytes_, bytes, MREMAP_MAYMOVE);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  if (is_huge) madvise(pages, bytes, MADV_HUGEPAGE);
  pages_ = pages;
  bytes_ = bytes;
  return true;
}

}  // namespace puzzled::internal
