#pragma once

#include <cstddef>
#include <functional>

#include "puzzled/internal/budget/budget.h"

namespace puzzled::internal {

// Runs `work(member, budget)` on `size` threads at once, and waits for them. Member 0 is the
// calling thread, with `budget` itself. The others get budgets that stop when it does, and have no
// memory to reserve from.
void RunTeam(size_t size, Budget& budget, const std::function<void(size_t, Budget&)>& work);

}  // namespace puzzled::internal
