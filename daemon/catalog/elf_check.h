#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace puzzled::daemon {

// Checks that `file` is a whole shared library for this kind of machine. dlopen does not: it dies
// of SIGBUS on half a file, and loads one that lacks only its end.
absl::Status CheckElf(absl::string_view file);

}  // namespace puzzled::daemon
