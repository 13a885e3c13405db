// What an exploration gives back.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "puzzled/internal/search/strategy.h"

namespace puzzled::internal {

// Hears the size of each layer as it is finished.
using OnLayer = std::function<void(uint64_t states)>;

struct Census {
  static constexpr size_t kMostFarthest = 5;

  Strategy strategy{};
  std::vector<std::string> farthest = {};  // Empty if the budget stopped.
};

}  // namespace puzzled::internal
