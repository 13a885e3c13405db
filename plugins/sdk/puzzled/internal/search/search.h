#pragma once

#include "puzzled/internal/search/plan.h"
#include "puzzled/internal/search/search_problem.h"

namespace puzzled::internal {

// Proves the answer, with any best effort that the options ask for, and holds the puzzle's own
// set-up to the budget. It is kInapplicable only if an algorithm is forced.
SearchResult Search(SearchProblem& problem, const SearchOptions& options, Budget& budget);

}  // namespace puzzled::internal
