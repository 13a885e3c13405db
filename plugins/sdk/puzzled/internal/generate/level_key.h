#pragma once

#include <cstdint>

#include "puzzled/internal/generate/levels.h"

namespace puzzled::internal {

// As puzzled.v1.Level.key. `instance` is the level's.
uint64_t KeyOf(const Level& level, const Solver& solver, Instance& instance);

}  // namespace puzzled::internal
