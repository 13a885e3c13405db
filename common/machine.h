// How much of the machine this process may use.

#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace puzzled {

// The tightest limits of this process's control groups and of those above them, in either version
// of cgroups. A container's limits are these.
struct Quotas {
  std::optional<int> cores;  // Rounded up.
  std::optional<uint64_t> memory;
};

// `root` is where /proc and /sys are.
Quotas ReadQuotas(const std::filesystem::path& root);

// As they were when it was first called.
const Quotas& OwnQuotas();

// The processors that it may run on, or its quota if that is less.
int UsableCores();

// The memory that it could take without swapping, or its quota if that is less.
uint64_t UsableMemory();

// Raises the soft limit on file descriptors to the hard one, and returns it.
int64_t RaiseDescriptorLimit();

}  // namespace puzzled
