// Chooses the algorithms for an instance, and runs them.

#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"
#include "puzzled/internal/search/algorithm.h"
#include "puzzled/internal/search/search_problem.h"

namespace puzzled::internal {

// How an instance is searched if its answer cannot be looked up.
struct Plan {
  const Algorithm* search = nullptr;

  // If it is not null, this is tried first, for so many expansions.
  const Algorithm* probe = nullptr;
  uint64_t probe_expansions = 0;

  // If they are not null, these take over when the search declines, or runs out of memory.
  const Algorithm* if_declined = nullptr;
  const Algorithm* if_out_of_memory = nullptr;

  // An easy instance does not wait for tables, but is tried without them for so many expansions. It
  // is 0 where that might give another path, and the search then cannot do without them at all.
  uint64_t expansions_without_tables = 0;
};

Plan MakePlan(AlgorithmSpan algorithms, const Profile& profile);

// Null if none has that name.
const Algorithm* FindAlgorithm(AlgorithmSpan algorithms, absl::string_view name);

// Looks the answer up or follows the plan. It is kInapplicable only if an algorithm is forced.
SearchResult SearchExactly(SearchProblem& problem, const SearchOptions& options, Budget& budget);

// The same, with any best effort that the options ask for, and with the puzzle's set-up guarded.
SearchResult Search(SearchProblem& problem, const SearchOptions& options, Budget& budget);

}  // namespace puzzled::internal
