// Gives one stage of a search a part of its budget.

#pragma once

#include <cstdint>
#include <limits>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/budget/budget.h"

namespace puzzled::internal {

inline constexpr uint64_t kNoAllowance = std::numeric_limits<uint64_t>::max();

// Runs `work`, and stops it after exactly that many expansions. Returns whether it came to that,
// and then lets the budget go on. Allowances may lie within each other.
bool RunWithAllowance(Budget& budget, uint64_t expansions, absl::FunctionRef<void()> work);

// The same, but it stops only when it next proves a bound, so that no round of IDA* is wasted.
bool RunWholeRounds(Budget& budget, uint64_t expansions, absl::FunctionRef<void()> work);

// Runs `work` as if the time limit were `time`, which is no more than the real one. Returns why it
// stopped, and then goes on as after Resume.
Budget::Stop RunUntil(Budget& budget, Budget::Clock::duration time, absl::FunctionRef<void()> work);

}  // namespace puzzled::internal
