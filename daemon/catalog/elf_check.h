#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace puzzled::daemon {

// Checks that `file` is a whole shared library for this kind of machine. dlopen does not: it dies
// of SIGBUS on half a file, and loads one that lacks only its end.
absl::Status CheckElf(absl::string_view file);

// As much of that check as a file's size and its first kElfHeaderSize bytes allow.
inline constexpr size_t kElfHeaderSize = 64;
absl::Status CheckElfHeader(absl::string_view start, uint64_t file_size);

}  // namespace puzzled::daemon
