#include "common/machine.h"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace puzzled {
namespace {

namespace fs = std::filesystem;

// The first version writes "no limit" as a number near 2^63.
constexpr uint64_t kNoLimitFrom = uint64_t{1} << 62;

// The numbers that a file begins with, so none for "max" or "-1".
std::vector<uint64_t> ReadNumbers(const fs::path& path) {
  std::ifstream file(path);
  std::vector<uint64_t> numbers;
  uint64_t number = 0;
  std::string word;
  while (file >> word && absl::SimpleAtoi(word, &number)) numbers.push_back(number);
  return numbers;
}

void TightenMemory(const fs::path& file, Quotas& quotas) {
  const std::vector<uint64_t> bytes = ReadNumbers(file);
  if (bytes.empty() || bytes[0] >= kNoLimitFrom) return;
  quotas.memory = std::min(bytes[0], quotas.memory.value_or(bytes[0]));
}

// `times` is the time that may be used in each period, and then the period.
void TightenCores(const std::vector<uint64_t>& times, Quotas& quotas) {
  if (times.size() != 2 || times[0] == 0 || times[1] == 0) return;
  const int cores = static_cast<int>((times[0] + times[1] - 1) / times[1]);
  quotas.cores = std::min(cores, quotas.cores.value_or(cores));
}

void ReadGroup(const fs::path& group, Quotas& quotas) {
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    TightenMemory(group / name, quotas);
  }
  TightenCores(ReadNumbers(group / "cpu.max"), quotas);
  std::vector<uint64_t> times = ReadNumbers(group / "cpu.cfs_quota_us");
  if (times.empty()) return;
  for (const uint64_t period : ReadNumbers(group / "cpu.cfs_period_us")) times.push_back(period);
  TightenCores(times, quotas);
}

}  // namespace

Quotas ReadQuotas(const fs::path& root) {
  Quotas quotas;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "NUMBER:CONTROLLERS:PATH", and in the second version it has no controllers.
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const std::vector<std::string> controllers = absl::StrSplit(fields[1], ',');
    for (const char* controller : {"", "cpu", "memory"}) {
      if (!absl::c_linear_search(controllers, controller)) continue;
      // A container may see its own group at the top, under the host's path or none.
      const fs::path top = root / "sys/fs/cgroup" / controller;
      for (fs::path group = fs::path(fields[2]).relative_path();; group = group.parent_path()) {
        ReadGroup(top / group, quotas);
        if (group.empty()) break;
      }
    }
  }
  return quotas;
}

const Quotas& OwnQuotas() {
  static const Quotas kQuotas = ReadQuotas("/");
  return kQuotas;
}

int UsableCores() {
  cpu_set_t set;
  const int cores = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
  return std::min(cores, OwnQuotas().cores.value_or(cores));
}

int64_t RaiseDescriptorLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised = {limit.rlim_max, limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return static_cast<int64_t>(std::min<rlim_t>(limit.rlim_cur, INT_MAX));
}

uint64_t UsableMemory() {
  uint64_t available = uint64_t{1} << 30;  // If the kernel does not say.
  std::ifstream file("/proc/meminfo");
  std::string word;
  while (file >> word) {
    uint64_t kibibytes = 0;
    if (word == "MemAvailable:" && file >> kibibytes) available = kibibytes << 10;
  }
  return std::min(available, OwnQuotas().memory.value_or(available));
}

}  // namespace puzzled
