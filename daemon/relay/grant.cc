#include "daemon/relay/grant.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/units.h"

namespace puzzled::daemon {
namespace {

// Enough to finish a layer of a large table and write it out, and not long for a user to wait.
constexpr Duration kTimeToSaveDraft = std::chrono::milliseconds(400);

// Zero asks for the ceiling.
template <typename T>
T Capped(T asked, T ceiling) {
  return asked == T() ? ceiling : std::min(asked, ceiling);
}

}  // namespace

absl::StatusOr<v1::CallContext> Grant(const v1::Limits& asked, const Route& route) {
  const Ceilings& ceilings = route.ceilings;
  const Duration time = FromProto(asked.timeout());
  if (time < Duration()) {
    return absl::InvalidArgumentError(
        absl::StrCat("limits.timeout: ", FormatDuration(time), " is negative"));
  }
  v1::CallContext context;
  v1::Limits& limits = *context.mutable_limits();
  *limits.mutable_timeout() = ToProto(Capped(time, ceilings.time));
  const uint64_t memory = asked.max_memory_bytes();
  const uint32_t threads = asked.threads();
  limits.set_max_memory_bytes(Capped(memory > 0 ? memory : ceilings.usual_memory, ceilings.memory));
  limits.set_threads(Capped(threads > 0 ? threads : ceilings.usual_threads, ceilings.threads));
  context.set_max_path_steps(ceilings.path_steps);
  context.set_cache_folder(ceilings.cache_folder);
  context.set_ends_with_call(ceilings.ends_with_call);
  if (ceilings.ends_with_call) *context.mutable_time_to_save() = ToProto(kTimeToSaveDraft);
  context.set_build(route.build);
  return context;
}

}  // namespace puzzled::daemon
