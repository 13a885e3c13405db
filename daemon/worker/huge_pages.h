#pragma once

#include <cstddef>

namespace puzzled::daemon {

// As mmap, from the start of a memfd. A large one is aligned for huge pages. It is put in them now
// if it is read-only, and otherwise that is left to the threads that will write it.
void* MapInHugePages(int memory, size_t size, int protection, int flags);

}  // namespace puzzled::daemon
