// Reads the cases of a file, and solves none.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

struct ListedCase {
  uint64_t line = 0;
  std::string title = {};
  Arguments arguments = {};  // Those that are not held, and do not go without saying.
  std::string fault = {};    // Why it is bad, if it is.
};

struct Listing {
  const FormatInfo* format = nullptr;
  std::vector<ListedCase> cases = {};
};

// With no `format`, it is chosen as puzzled.v1.ListCasesRequest says. INVALID_ARGUMENT unless the
// file has a good case. The result means nothing if the budget stops.
absl::StatusOr<Listing> ListCases(const Held& held, const FormatInfo* format,
                                  absl::string_view bytes, Budget& budget);

// Whether `bytes` are a file of mostly valid cases, or unless they are `whole`, begin like one.
bool ReadsAs(const FormatInfo& format, const Held& held, absl::string_view bytes, bool whole);

}  // namespace puzzled::internal
