#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled {

// Of gzip's format or zlib's. It stops with RESOURCE_EXHAUSTED soon after `max_size`, and gives
// INVALID_ARGUMENT for bytes that are not one whole stream of either.
absl::StatusOr<std::string> Inflate(absl::string_view compressed, uint64_t max_size);

// What the end of a gzip stream says that it inflates to. Only Inflate shows whether that is true.
uint32_t StatedInflatedSize(absl::string_view gzip);

}  // namespace puzzled
