#pragma once

#include "puzzled/internal/search/search_problem.h"

namespace puzzled::internal {

// Follows the instance's plan, or runs the algorithm that is forced. Only that can be
// kInapplicable.
SearchResult SearchExactly(SearchProblem& problem, const SearchOptions& options, Budget& budget);

}  // namespace puzzled::internal
