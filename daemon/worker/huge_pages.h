#pragma once

#include <cstddef>

namespace puzzled::daemon {

// As mmap, from the start of a memfd. A large one is put in huge pages where the kernel can do
// that, since a search that reads a table at random otherwise misses the TLB every time.
void* MapInHugePages(int memory, size_t size, int protection, int flags);

}  // namespace puzzled::daemon
