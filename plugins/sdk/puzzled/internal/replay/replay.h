// The one loop that reads the cases of a judge file, solves them, and feeds the results to a sink.

#pragma once

#include <cstdint>
#include <functional>
#include <limits>

#include "absl/status/status.h"
#include "puzzled/internal/formats/cases.h"
#include "puzzled/internal/replay/case.h"
#include "puzzled/internal/replay/transcript.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// As puzzled.v1.Resumption.
enum class Resumption { kNone, kOneByOne, kAfterFatalCase };

struct ReplayJob {
  const FormatInfo& format;
  const Held& held;
  Reader& reader;
  ResultSink& sink;
  Transcript& transcript;

  // The replay goes on after a case that is bad or has stopped the budget.
  bool keeps_going = false;

  // It goes on after a case that has stopped the budget, which may then have a `best`.
  bool makes_best_effort = false;

  // With either of those, it hears of each such case.
  std::function<void(const Case& unanswered)> on_skipped = nullptr;

  // It passes over as many cases as the transcript has counted, and then calls this.
  std::function<void()> on_first_case = nullptr;
  Resumption resumption = Resumption::kNone;

  // It stops when it has read so many cases in all.
  uint64_t end_case = std::numeric_limits<uint64_t>::max();
};

Cases::Layout LayoutOf(const FormatInfo& format);

// Runs until the file ends, the sink has had enough, a case fails or the budget stops; the
// transcript has the line. Bad input is INVALID_ARGUMENT, and a fault in the rules is INTERNAL.
absl::Status Replay(const ReplayJob& job, Budget& budget);

}  // namespace puzzled::internal
