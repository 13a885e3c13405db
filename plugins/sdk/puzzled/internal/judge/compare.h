#pragma once

#include <optional>
#include <string>

#include "puzzled/internal/judge/word_cursor.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// As puzzled.v1.Difference.
struct Difference {
  uint64_t case_number = 0, line = 0, actual_line = 0;
  std::string case_text = {}, expected = {}, actual = {}, reason = {}, shortest_path = {};
  bool malformed = false;
  // The right answer has no words, and what came may be the next case's. So it has been left
  // unread, and this is the fault only if the output turns out to have one.
  bool provisional = false;
};

// A case with its right answer.
struct AnsweredCase {
  const Solver& solver;
  const FormatInfo& format;
  CaseSlot& slot;
  absl::string_view answer;  // As the format prints it.
};

// Reads somebody's answer to the case from `words`, and says what the judge would hold against it.
// The caller fills in which case it is. The result means nothing if the budget stops.
std::optional<Difference> Compare(const AnsweredCase& answered, WordCursor& words, Budget& budget);

// A shortest path on one line, "5 [-1] 4 [*2] 8", or that there is none.
absl::StatusOr<std::string> DescribePath(const Solver& solver, const FormatInfo& format,
                                         const Arguments& arguments, Budget& budget);

}  // namespace puzzled::internal
