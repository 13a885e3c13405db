// What the daemon does with a request before it has a place. None of it takes more memory than the
// request itself may, where parsing can take thirty times as much.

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

// The bytes of field 1, which is the solver in most requests and the start in a ReplayRequest.
// Empty if the message has none.
absl::StatusOr<absl::string_view> FirstField(absl::string_view message);

absl::Status MalformedRequest();

}  // namespace puzzled::daemon
