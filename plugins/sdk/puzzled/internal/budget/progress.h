// What to tell whoever waits for a search.

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "puzzled/rules.h"

namespace puzzled::internal {

// How far the build of a table has come.
struct TableProgress {
  Steps depth;
  uint64_t states;
  uint64_t max_states;
  std::chrono::nanoseconds elapsed;
};

struct Progress {
  uint64_t expanded = 0;
  uint64_t peak_memory = 0;
  std::chrono::nanoseconds elapsed = {};
  Steps lower_bound = 0;
  bool weighted = false;
  std::optional<TableProgress> table = std::nullopt;  // The one that it is waiting for.
};

}  // namespace puzzled::internal
