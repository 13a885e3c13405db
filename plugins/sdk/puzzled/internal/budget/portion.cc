#include "puzzled/internal/budget/portion.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"

namespace puzzled::internal {

bool RunWithAllowance(Budget& budget, uint64_t expansions, absl::FunctionRef<void()> work) {
  const uint64_t outer = budget.allowance_;
  const absl::Cleanup restore = [&] { budget.allowance_ = outer; };
  if (expansions != kNoAllowance) {
    budget.allowance_ = std::min(outer, budget.expanded() + expansions);
  }
  work();
  if (budget.stop() != Budget::Stop::kAllowance || budget.expanded() > outer) return false;
  budget.Resume();
  return true;
}

bool RunWholeRounds(Budget& budget, uint64_t expansions, absl::FunctionRef<void()> work) {
  const absl::Cleanup restore = [&] { budget.pause_after_ = kNoAllowance; };
  budget.pause_after_ = budget.expanded() + expansions;
  return RunWithAllowance(budget, kNoAllowance, work);
}

Budget::Stop RunUntil(Budget& budget, Budget::Clock::duration time,
                      absl::FunctionRef<void()> work) {
  Budget::Limits& limits = budget.limits_;
  const absl::Cleanup restore = [&limits, whole = limits] { limits = whole; };
  // The process is not about to end.
  if (time != limits.time) limits.table_home.time_to_save = {};
  limits.time = time;
  if (budget.Poll()) work();
  const Budget::Stop stop = budget.stop();
  budget.Resume();
  return stop;
}

}  // namespace puzzled::internal
