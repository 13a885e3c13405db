// What a level's designer wants to know.

#pragma once

#include <optional>
#include <string>

#include "puzzled/internal/play/distances.h"
#include "puzzled/internal/solver/instance.h"

namespace puzzled::internal {

// As puzzled.v1.AnalyzeResponse.
struct Analysis {
  struct Farthest {
    std::string state;
    Length length;
  };

  Distance par;
  std::optional<std::string> solutions;
  std::optional<uint64_t> first_moves;
  std::optional<uint64_t> best_first_moves;
  std::optional<uint64_t> states;
  uint64_t states_seen = 0;
  std::optional<uint64_t> dead_ends;
  std::optional<Farthest> farthest;
  bool up_to_symmetry = false;
  Budget::Stop stop = Budget::Stop::kNone;
};

// The searches share the budget, which stops only if it is cancelled.
Analysis Analyze(Instance& instance, Budget& budget);

}  // namespace puzzled::internal
