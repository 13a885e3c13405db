// What a newcomer may have meant by a command that failed.

#pragma once

#include "absl/status/status.h"
#include "client/cli/shared_flags.h"

namespace puzzled::client {

// The error, which now points to a solver if SOLVER describes one, or to --file if a value that was
// refused is a file's name.
absl::Status WithAdvice(const absl::Status& error, const SharedFlags& flags);

}  // namespace puzzled::client
