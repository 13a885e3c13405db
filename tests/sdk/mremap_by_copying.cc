// The mremap of the SDK's tests under ThreadSanitizer, which does not follow the real one. It would
// report a race when one thread's pages move to an address that another thread's have just left.

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's name.
extern "C" void* __wrap_mremap(void* old_pages, size_t old_bytes, size_t bytes, int /*flags*/) {
  void* const pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return MAP_FAILED;
  std::memcpy(pages, old_pages, std::min(old_bytes, bytes));
  munmap(old_pages, old_bytes);
  return pages;
}
