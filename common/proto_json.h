// Between protobuf's two encodings, for any type that this program knows by its full name.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled {

// A field that the type lacks is an error. It takes memory for a few copies of the text at most.
absl::StatusOr<std::string> BinaryFromJson(absl::string_view type, absl::string_view json);

// On one line.
absl::StatusOr<std::string> JsonFromBinary(absl::string_view type, const std::string& binary);

}  // namespace puzzled
