// From what was typed to the arguments of a request.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

using Arguments = std::map<std::string, std::string>;

// For a file that is sent whole. It leaves room in the largest request that a daemon takes.
inline constexpr size_t kMaxSentFileBytes = size_t{30} << 20;

// The values that a command holds for all its cases or levels.
struct HeldOptions {
  // For a command whose cases or answers come on standard input: an error if a file does too.
  absl::Status CheckStandardInputIsFree() const;

  std::vector<std::string> values;  // --set NAME=VALUE
  std::vector<std::string> files;   // --file NAME=PATH
};

// Text that was pasted from a page has its minus signs, quotes and spaces. This makes them ASCII,
// and reads a file's bytes however they were saved. Tabs stay. An error names `what`.
absl::StatusOr<std::string> PlainText(absl::string_view what, absl::string_view pasted);

// Reads the files, each of up to 30 MiB.
absl::StatusOr<Arguments> HeldArguments(const v1::Solver& solver, const HeldOptions& options);

// Adds `words` to `held`. Values by position pass over the parameters that are held.
absl::StatusOr<Arguments> NamedArguments(const v1::Solver& solver,
                                         const std::vector<std::string>& words, Arguments held);

}  // namespace puzzled::client
