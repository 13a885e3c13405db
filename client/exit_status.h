#pragma once

#include <algorithm>

#include "absl/status/statusor.h"

namespace puzzled::client {

enum class ExitStatus {
  kDone = 0,
  kNo = 1,        // Unsolvable, or not the expected output.
  kBadInput = 2,  // Or bad usage.
  kLimit = 3,
  kFailed = 4,  // The daemon or the plugin.
};

// How a command ends: with a status, having said all there is to say; or with an error to print.
using CommandResult = absl::StatusOr<ExitStatus>;

// For a command with several results. Bad input counts for more than a limit.
inline ExitStatus Worse(ExitStatus a, ExitStatus b) {
  const ExitStatus worse = std::max(a, b);
  return worse == ExitStatus::kLimit && std::min(a, b) == ExitStatus::kBadInput
             ? ExitStatus::kBadInput
             : worse;
}

inline ExitStatus ExitStatusFor(const absl::Status& error) {
  switch (error.code()) {
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kNotFound:
    case absl::StatusCode::kUnimplemented:
      return ExitStatus::kBadInput;
    case absl::StatusCode::kDeadlineExceeded:
    case absl::StatusCode::kResourceExhausted:
      return ExitStatus::kLimit;
    default:
      return ExitStatus::kFailed;
  }
}

}  // namespace puzzled::client
