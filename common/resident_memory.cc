#include "common/resident_memory.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "absl/strings/str_cat.h"

namespace puzzled {

ResidentMemory::ResidentMemory(pid_t pid)
    : statm_(open(absl::StrCat("/proc/", pid, "/statm").c_str(), O_RDONLY | O_CLOEXEC)) {}

uint64_t ResidentMemory::Bytes() const {
  std::array<char, 128> text{};
  if (pread(statm_.get(), text.data(), text.size() - 1, 0) <= 0) return 0;
  std::array<uint64_t, 3> pages{};  // Mapped, resident, and resident but shared.
  char* at = text.data();
  for (uint64_t& count : pages) count = std::strtoull(at, &at, 10);
  return pages[1] > pages[2] ? (pages[1] - pages[2]) * getpagesize() : 0;
}

}  // namespace puzzled
