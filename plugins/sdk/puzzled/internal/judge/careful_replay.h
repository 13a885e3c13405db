// A replay that does more with each case than answer it. It takes them one at a time.

#pragma once

#include <functional>
#include <optional>
#include <string>

#include "puzzled/internal/judge/compare.h"

namespace puzzled::internal {

struct CarefulOptions {
  bool explain = false;
  WordCursor* answers = nullptr;  // To compare with.
  bool more_follows = false;      // So answers may be left over.
  // If given, hears of each case that is bad or stops the budget, and the replay goes on. The
  // message is empty for the second.
  std::function<void(uint64_t line, absl::string_view message)> skip = nullptr;
};

// As Replay; but it also ends at a difference, which it returns.
absl::StatusOr<std::optional<Difference>> CarefulReplay(const Solver& solver,
                                                        const FormatInfo& format,
                                                        const CarefulOptions& options,
                                                        Reader& reader, Budget& budget,
                                                        Transcript& transcript);

// Whether `bytes` are a file of mostly valid cases, or unless they are `whole`, begin like
// one.
bool ReadsAs(const FormatInfo& format, absl::string_view bytes, bool whole);

}  // namespace puzzled::internal
