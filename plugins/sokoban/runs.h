// The counts that boards and solutions may be written with.

#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled::sokoban {

// "###-$-$" for "3#2(-$)". An error if that would be over `max_size` characters.
absl::StatusOr<std::string> ExpandRuns(absl::string_view text, size_t max_size);

}  // namespace puzzled::sokoban
