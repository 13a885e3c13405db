#pragma once

#include <vector>

#include "puzzled/internal/permutes/slides/slide_pattern.h"

namespace puzzled::internal {

// All the tiles of a board's frame, in groups for additive pattern databases.
struct SlideGroups {
  // Keeps together the tiles that most get in each other's way, since a table sees only what
  // happens within its group.
  SlideGroups(const SlideBoard& board, size_t largest_group);

  std::vector<std::vector<int>> tiles;
  std::vector<SlidePattern> patterns;
};

}  // namespace puzzled::internal
