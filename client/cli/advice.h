// What a newcomer may have meant by a command that failed.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "client/cli/shared_flags.h"

namespace puzzled::client {

// If no solver is called `typed`, the error now points to the script of that name in this folder,
// or to the candidates whose name or summary has that word, such as "maze" or "rubiks".
absl::Status WithSolverAdvice(const absl::Status& error, const std::string& typed,
                              const v1::ListSolversResponse& candidates);

// The error, which now points to --file if the value that it refuses is a file's name.
absl::Status WithFileAdvice(const absl::Status& error, const SharedFlags& flags);

}  // namespace puzzled::client
