#include "puzzled/methods/host.h"

#include <tuple>

#include "common/text.h"
#include "common/units.h"

namespace puzzled::internal {

Host::Host(const puzzled_call& call) : call_(call) {
  std::ignore = context_.ParseFromArray(call.context, static_cast<int>(call.context_size));
  if (!context_.cache_folder().empty()) {
    table_home_ = {context_.cache_folder() + "/" + context_.build(), context_.transient()};
  }
}

Budget::Limits Host::limits() const {
  const v1::Limits& granted = context_.limits();
  Budget::Limits limits;
  if (const Duration time = FromProto(granted.timeout()); time > Duration()) limits.time = time;
  if (granted.max_memory_bytes() > 0) limits.memory = granted.max_memory_bytes();
  limits.threads = std::max(granted.threads(), 1U);
  limits.table_home = &table_home_;
  return limits;
}

bool Host::Read(google::protobuf::MessageLite& request) {
  const void* data = nullptr;
  size_t size = 0;
  return call_.read(&call_, &data, &size) != 0 &&
         request.ParseFromArray(data, static_cast<int>(size));
}

void Host::Write(const google::protobuf::MessageLite& response, bool last) {
  std::ignore = response.SerializeToString(&serialized_);
  // If it fails the call is over, and Cancelled() says so.
  call_.write(&call_, serialized_.data(), serialized_.size(), last ? 1 : 0);
}

std::optional<Strategy> FindStrategy(const Solver& solver, absl::string_view name) {
  for (const Strategy strategy : solver.Info().strategies) {
    if (name == Name(strategy)) return strategy;
  }
  return std::nullopt;
}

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
  for (const FormatInfo& format : solver.Info().formats) {
    if (name.empty() || name == format.name) return &format;
  }
  return Invalid("format: ", Quoted(name), " is unknown");
}

absl::Status StatusOf(const Budget& budget) {
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  return budget.stopped() ? absl::ResourceExhaustedError("") : absl::OkStatus();
}

}  // namespace puzzled::internal
