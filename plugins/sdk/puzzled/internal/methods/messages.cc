#include "puzzled/internal/methods/messages.h"

#include "common/text.h"
#include "common/units.h"

namespace puzzled::internal {

void SetStatistics(const Budget& budget, v1::Statistics& statistics) {
  statistics.set_states_expanded(budget.expanded());
  statistics.set_peak_memory_bytes(budget.peak_memory());
  *statistics.mutable_elapsed() = ToProto(budget.elapsed());
}

v1::Progress ProgressOf(const Budget& budget) {
  v1::Progress progress;
  SetStatistics(budget, *progress.mutable_statistics());
  progress.set_lower_bound(budget.lower_bound());
  return progress;
}

v1::Limit LimitOf(Budget::Stop stop) {
  if (stop == Budget::Stop::kTime) return v1::LIMIT_TIME;
  return stop == Budget::Stop::kMemory ? v1::LIMIT_MEMORY : v1::LIMIT_UNSPECIFIED;
}

absl::StatusOr<const FormatInfo*> FindFormat(const Solver& solver, absl::string_view name) {
  for (const FormatInfo& format : solver.formats) {
    if (name.empty() || name == format.name) return &format;
  }
  return Invalid("format: ", Quoted(name), " is unknown");
}

absl::Status StatusOf(const Budget& budget) {
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  if (budget.stop() == Budget::Stop::kTime) return absl::DeadlineExceededError("");
  return budget.stopped() ? absl::ResourceExhaustedError("") : absl::OkStatus();
}

}  // namespace puzzled::internal
