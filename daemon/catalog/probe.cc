#include "daemon/catalog/probe.h"

#include <set>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {
namespace {

absl::StatusOr<v1::Solver> Describe(const Route& route, const std::string& name) {
  v1::DescribeSolverRequest request;
  request.set_solver(name);
  v1::Solver description;
  const auto keep = [&](const v1::DescribeSolverResponse& response, bool /*last*/) {
    description = response.solver();
    return true;
  };
  RETURN_IF_ERROR(RelayDescribeSolver(route, request, keep));
  return description;
}

absl::Status CheckDescription(const v1::Solver& solver, const std::string& file_name) {
  // ListSolvers sends them all in one message.
  constexpr size_t kMaxDescriptionBytes = size_t{32} << 10;
  if (solver.name() != file_name) {
    return absl::InvalidArgumentError(absl::StrCat("its solver's name is ", Quoted(solver.name()),
                                                   ", but its file's name is ", file_name, ".so"));
  }
  if (solver.ByteSizeLong() > kMaxDescriptionBytes) {
    return absl::InvalidArgumentError("its description is over 32 KiB");
  }
  std::set<std::string> names;
  for (const v1::Parameter& parameter : solver.parameters()) {
    if (names.insert(parameter.name()).second) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("it declares the parameter ", Quoted(parameter.name()), " twice"));
  }
  return absl::OkStatus();
}

absl::Status SolveExample(const Route& route) {
  v1::SolveRequest request;
  request.set_solver(route.solver.name());
  *request.mutable_arguments() = route.solver.example();
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  const absl::Status status =
      RelaySolve(route, request, [&](const v1::SolveResponse& response, bool /*last*/) {
        outcome = response.result().outcome();
        return true;
      });
  if (status.ok() && outcome != v1::OUTCOME_LIMIT) return absl::OkStatus();
  if (absl::IsUnavailable(status)) return absl::UnavailableError(status.message());
  return absl::InternalError(absl::StrCat(
      "its own example failed: ", status.ok() ? "it ran out of time or memory" : status.message()));
}

absl::StatusOr<std::shared_ptr<const Build>> ProbeOnce(WorkerPool& pool,
                                                       std::shared_ptr<PluginImage> image,
                                                       const ProbeTerms& terms,
                                                       const Cancelled& cancelled) {
  auto build = std::make_shared<Build>();
  build->image = std::move(image);

  CallRecord unreported;
  const Assignment assignment = {pool, *build, terms.ceilings, cancelled, &unreported};
  const Route route = RouteOf(assignment);
  ASSIGN_OR_RETURN(build->description, Describe(route, build->image->name));
  RETURN_IF_ERROR(CheckDescription(build->description, build->image->name));
  build->description.set_build(build->image->build);
  if (terms.solves_example) RETURN_IF_ERROR(SolveExample(route));
  return build;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Build>> Probe(WorkerPool& pool,
                                                   const std::shared_ptr<PluginImage>& image,
                                                   const ProbeTerms& terms,
                                                   const Cancelled& cancelled) {
  constexpr auto kRetryInterval = std::chrono::milliseconds(20);
  const Clock::time_point deadline = Clock::now() + terms.ceilings.load_time;
  while (true) {
    absl::StatusOr<std::shared_ptr<const Build>> build = ProbeOnce(pool, image, terms, cancelled);
    // Other probes may hold the descriptors that a worker needs, which is no fault of this plugin.
    if (!absl::IsUnavailable(build.status()) || cancelled() || Clock::now() > deadline) {
      return build;
    }
    std::this_thread::sleep_for(kRetryInterval);
  }
}

}  // namespace puzzled::daemon
