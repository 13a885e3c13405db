#include "daemon/relay/steps.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::daemon {
namespace {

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
  limits.set_max_memory_bytes(Capped<uint64_t>(asked.max_memory_bytes(), ceilings.memory));
  limits.set_threads(Capped<uint32_t>(asked.threads(), ceilings.threads));
  context.set_max_path_steps(ceilings.path_steps);
  context.set_cache_folder(ceilings.cache_folder);
  context.set_ends_with_call(ceilings.ends_with_call);
  context.set_build(route.build.image->build);
  return context;
}

absl::StatusOr<std::unique_ptr<WorkerCall>> StartCall(
    const Route& route, const std::string& method, v1::CallContext& context,
    const google::protobuf::MessageLite& request) {
  const Build& build = route.build;
  if (method != "DescribeSolver" && !absl::c_linear_search(build.description.methods(), method)) {
    return absl::UnimplementedError(absl::StrCat(build.image->name, " does not offer ", method));
  }
  const auto make_context = [&context](uint32_t threads) {
    context.mutable_limits()->set_threads(threads);
    return context.SerializeAsString();
  };
  const Lease::Terms terms = {.time = FromProto(context.limits().timeout()),
                              .memory = context.limits().max_memory_bytes(),
                              .threads = context.limits().threads(),
                              .client_wait = route.ceilings.client_wait,
                              .load_time = route.ceilings.load_time,
                              .lends_threads = method == "Replay",
                              .runs_long = route.runs_long,
                              .hang_up = route.hang_up};
  return WorkerCall::Start(route.pool, route.place != nullptr ? std::move(*route.place) : nullptr,
                           {.image = build.image,
                            .method = method,
                            .make_context = make_context,
                            .first_request = request.SerializeAsString(),
                            .terms = terms,
                            .cancelled = route.cancelled});
}

absl::Status CheckStrategy(const v1::Solver& solver, const std::string& strategy) {
  const auto& known = solver.strategies();
  if (strategy.empty() || absl::c_linear_search(known, strategy)) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(solver.name(), " has no strategy ", Quoted(strategy),
                                               "; ",
                                               Suggestion(strategy, {known.begin(), known.end()})));
}

absl::Status CheckFeature(const v1::Solver& solver, absl::string_view feature) {
  if (feature.empty() || absl::c_linear_search(solver.features(), feature)) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(solver.name(), " does not offer ", feature));
}

absl::Status ParseResponse(WorkerCall& call, absl::string_view bytes,
                           google::protobuf::MessageLite& response) {
  if (response.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
    return absl::OkStatus();
  return call.Reject("sent a response that is garbage, or holds text that is not UTF-8");
}

absl::StatusOr<v1::Limit> ReadResponses(
    WorkerCall& call, absl::FunctionRef<absl::Status(absl::string_view bytes)> on_response) {
  using Event = WorkerCall::Event;
  while (true) {
    ASSIGN_OR_RETURN(const Event event, call.Next());
    switch (event.kind) {
      case Event::kResponse:
        RETURN_IF_ERROR(on_response(event.response));
        break;
      case Event::kWantsRequest:
        call.SendEnd();
        break;
      case Event::kDone:
        return v1::LIMIT_UNSPECIFIED;
      case Event::kOutOfTime:
        return v1::LIMIT_TIME;
      case Event::kOutOfMemory:
        return v1::LIMIT_MEMORY;
    }
  }
}

}  // namespace puzzled::daemon
