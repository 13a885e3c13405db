// A puzzle's arguments as people type them, on a command line or in the `lines` format.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled {

inline constexpr char kSolverNameRule[] = "a solver's name is lower-case letters, digits, - and _";
bool IsSolverName(absl::string_view name);

// Splits at spaces. Double quotes keep spaces within a word: `blocked="b3 c2"`. Between them, `""`
// is one quote.
absl::StatusOr<std::vector<std::string>> SplitWords(absl::string_view line);

// The inverse of SplitWords for one word.
std::string QuoteIfSpaced(absl::string_view word);

// Gives each word its parameter: first values in the order of `parameters`, then `name=value`.
// Whether such a name exists is for the solver to say.
absl::StatusOr<std::map<std::string, std::string>> NameArguments(
    const std::vector<std::string>& words, const std::vector<std::string>& parameters);

}  // namespace puzzled
