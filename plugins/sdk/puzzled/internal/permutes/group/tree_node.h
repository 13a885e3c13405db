#pragma once

#include "puzzled/internal/rules/puzzle_graph.h"

namespace puzzled::internal {

// All that IDA* needs to know of where a derived walker stands.
struct TreeNode {
  MoveIndex move = 0;  // The one that led here.
  bool is_goal = false;
};

}  // namespace puzzled::internal
