#pragma once

#include <optional>
#include <string>

#include "puzzled/internal/judge/word_cursor.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// As puzzled.v1.Difference.
struct Difference {
  uint64_t case_number = 0;
  uint64_t line = 0;
  uint64_t actual_line = 0;
  std::string case_text = {};
  std::string expected = {};
  std::string actual = {};
  std::string reason = {};
  std::string shortest_path = {};
  bool malformed = false;
  // The right answer has no words, and what came may be the next case's. So it has been left
  // unread, and this is the fault only if the output turns out to have one.
  bool provisional = false;
};

// A case with its right answer.
struct AnsweredCase {
  const FormatInfo& format;
  Instance& instance;
  const SearchResult& result;
  absl::string_view answer;  // As the format prints it.
};

// The steps of the path that Scan has read, whatever number the answer gives for them.
Steps StepsIn(const Answer& answer);

// Reads somebody's answer to the case from `words`, and says what the judge would hold against it.
// The caller fills in which case it is. The result means nothing if the budget stops.
std::optional<Difference> Compare(const AnsweredCase& answered, WordCursor& words, Budget& budget);

// If the answer that came has a byte that is not plain text, and is not expected, that becomes the
// reason. It is hard to see otherwise.
void NameStrayByte(Difference& difference);

}  // namespace puzzled::internal
