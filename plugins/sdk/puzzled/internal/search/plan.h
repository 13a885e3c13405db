// Chooses the algorithms for an instance.

#pragma once

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "puzzled/internal/budget/portion.h"
#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/derivation.h"

namespace puzzled::internal {

struct Stage {
  // As an allowance: what the tables would cost, which only the model can tell.
  static constexpr uint64_t kTableCost = kNoAllowance - 1;

  const Algorithm* algorithm;
  SetUp needs;
  uint64_t allowance = kNoAllowance;    // In expansions.
  const Algorithm* stand_in = nullptr;  // It runs if the algorithm declines.

  // It finds the same path as later stages do, so it is left out if more has been set up already.
  bool only_saves_set_up = false;

  // If this is not 0, it stops after so many expansions unless it has proved the highest bound yet.
  uint64_t audition = 0;

  // If this is not 0, it is the bound that the audition must prove by itself, in place of that.
  Steps audition_bound = 0;

  // An algorithm that deepens expands about so many states in the time that another takes for one.
  static constexpr uint64_t kDeepeningSpeed = 128;
};

// The stages run in order, until one proves the answer or reaches a limit. One that has an
// allowance may run out of memory too; after any other does so, only a fallback runs.
struct Plan {
  absl::InlinedVector<Stage, 16> stages;
  const Algorithm* main;  // The search that has no allowance.
};

Plan MakePlan(AlgorithmSpan algorithms, const Profile& profile);

// Null if none has that name.
const Algorithm* FindAlgorithm(AlgorithmSpan algorithms, absl::string_view name);

}  // namespace puzzled::internal
