#pragma once

#include "puzzled/internal/permutes/derived.h"

namespace puzzled::internal {

// From the tables that `derived` has now. It refers to the rules and the budget.
Guidance<LabelSpan> MakeGuidance(const LabelRules& rules, const Derived& derived, Budget& budget);

}  // namespace puzzled::internal
