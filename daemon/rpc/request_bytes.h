// What the daemon does with a request before it has a place. It takes memory for a few copies of
// the request at most, where parsing all of it can take thirty times its size.

#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled::daemon {

absl::Status CheckRequestSize(uint64_t bytes, uint64_t max_size);

// Returns `bytes` as they are, unless the client compressed them. gRPC itself would inflate the
// whole of a request before it looked at its size.
absl::StatusOr<std::string> Decompress(std::string bytes, uint64_t max_size);

// The fields that have the same numbers in every message that has them.
struct CommonFields {
  std::string first;  // The solver in most requests, and the start in a ReplayRequest.
  bool part = false;
};

absl::StatusOr<CommonFields> CommonFieldsOf(absl::string_view message);

absl::Status MalformedRequest();

}  // namespace puzzled::daemon
