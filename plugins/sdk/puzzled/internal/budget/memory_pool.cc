#include "puzzled/internal/budget/memory_pool.h"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace puzzled::internal {

bool MemoryPool::Take(uint64_t bytes) {
  if (taken_.fetch_add(bytes) + bytes <= limit_) return true;
  taken_ -= bytes;
  refused_ = true;
  return false;
}

bool MemoryPool::Settle() {
  reservation_.Shrink(settled_);
  settled_ = reservation_.Grow(taken_) ? taken_.load() : 0;
  if (refused_) budget_.Halt(Budget::Stop::kMemory);
  return !budget_.stopped();
}

MappedPages::~MappedPages() {
  if (pages_ != nullptr) munmap(pages_, bytes_);
  pool_.Give(bytes_);
}

void MappedPages::PreferHugePages() const { madvise(pages_, bytes_, MADV_HUGEPAGE); }

bool MappedPages::Grow(size_t bytes) {
  static const size_t kPage = sysconf(_SC_PAGESIZE);
  bytes = (bytes + kPage - 1) / kPage * kPage;
  if (!pool_.Take(bytes - bytes_)) return false;
  void* const pages = pages_ == nullptr ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                        : mremap(pages_, bytes_, bytes, MREMAP_MAYMOVE);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  pages_ = pages;
  bytes_ = bytes;
  return true;
}

}  // namespace puzzled::internal
