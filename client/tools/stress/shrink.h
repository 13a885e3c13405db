#pragma once

#include <optional>

#include "client/tools/stress/tester.h"

namespace puzzled::client {

// The fewest and smallest cases, that a bounded search finds, on which the program fails as it did
// in `failure`. Nullopt for a time-out that comes only of having too many cases at once.
absl::StatusOr<std::optional<Trial>> Shrink(Tester& tester, const Trial& failure);

}  // namespace puzzled::client
