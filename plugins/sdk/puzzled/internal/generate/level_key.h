#pragma once

#include <cstdint>

#include "puzzled/internal/generate/levels.h"

namespace puzzled::internal {

// As puzzled.v1.Level.key, for a level that came from `roller`.
uint64_t KeyOf(const Level& level, const Roller& roller);

}  // namespace puzzled::internal
