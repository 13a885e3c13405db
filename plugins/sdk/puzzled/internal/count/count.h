// How many best solutions there are. Two differ if the names of their moves do.

#pragma once

#include <optional>
#include <string>

#include "puzzled/internal/solver/instance.h"

namespace puzzled::internal {

// Each part is known unless the budget has stopped before it.
struct SolutionCount {
  std::optional<std::string> solutions = std::nullopt;  // In decimal.
  std::optional<size_t> first_moves = std::nullopt;     // With which one can begin.
};

// `best` is the proved length of a solution. It may load tables into the instance.
SolutionCount CountBestSolutions(Instance& instance, Length best, Budget& budget);

// For a proved result of the instance's own search. It is empty if the budget stops.
std::string CountSolutions(const Instance& instance, const SearchResult& result, Budget& budget);

}  // namespace puzzled::internal
