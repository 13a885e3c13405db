#include <algorithm>
#include <vector>

#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/internal/laws/laws.h"
#include "puzzled/internal/laws/small_instances.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

// A search that needs more is given up, and its law is reported as skipped for that instance.
constexpr uint64_t kSearchExpansions = 10'000;
// The example gets more, so that each law is tried in full at least once.
constexpr uint64_t kExampleExpansions = 250'000;
constexpr uint64_t kSearchMemory = uint64_t{64} << 20;

Finding Check(const Law& law, const Trial& trial) {
  try {
    return law.check(trial);
  } catch (const Contradiction& contradiction) {
    return Broken(contradiction.what());
  }
}

// A negative cost shows here, before any law is tried.
absl::StatusOr<Neighbourhood> MapNearby(NumberedGraph& graph, const Solver& solver,
                                        const Arguments& arguments) {
  try {
    return Neighbourhood(graph);
  } catch (const Contradiction& contradiction) {
    return absl::InternalError(absl::StrCat("with ", ArgumentsText(arguments, solver.parameters),
                                            ", ", contradiction.what()));
  }
}

void AddToReport(const Finding& finding, const Trial& trial, v1::LawReport& report) {
  if (finding.kind == Finding::kSkipped) {
    report.set_skipped(report.skipped() + 1);
  } else if (finding.kind != Finding::kDoesNotApply) {
    report.set_instances(report.instances() + 1);
  }
  if (finding.kind != Finding::kBroken) return;
  report.set_error(Printable(finding.fault, kMaxRemarkBytes));
  report.set_instance(
      Printable(ArgumentsText(trial.arguments, trial.solver.parameters), kMaxRemarkBytes));
}

}  // namespace

absl::Status TestRulesMethod(const Solver& solver, Host& host) {
  ASSIGN_OR_RETURN(const Arguments example, ParseArguments(solver.example, solver.parameters));
  v1::TestRulesResponse response;
  for (const Law& law : Laws()) {
    v1::LawReport& report = *response.add_laws();
    report.set_name(law.name);
    report.set_statement(law.statement);
  }

  Budget::Limits search_limits = host.limits();
  search_limits.time.reset();
  search_limits.memory = std::min(search_limits.memory, kSearchMemory);
  const auto make_budget = [&] { return Budget(search_limits, &host); };

  Budget overall(host.limits(), &host);
  int sound_laws = response.laws_size();
  for (const Arguments& arguments : SmallInstances(solver, example)) {
    overall.BeginWork();
    const bool is_example = arguments == example;
    search_limits.expansions = is_example ? kExampleExpansions : kSearchExpansions;
    ASSIGN_OR_RETURN(const std::unique_ptr<Instance> instance, MakeInstance(solver, arguments));
    // The graph's tables go into a copy, so that a search on the instance is as a user's would be.
    const std::unique_ptr<Instance> with_tables = instance->Copy();
    const std::unique_ptr<NumberedGraph> graph = with_tables->NumberStates(overall);
    if (!overall.Poll()) return StatusOf(overall);
    graph->searcher().LoadTables(LoadMode::kWait);
    ASSIGN_OR_RETURN(const Neighbourhood nearby, MapNearby(*graph, solver, arguments));
    const Trial trial = {solver, arguments, is_example, *instance, *graph, nearby, make_budget};
    for (int index = 0; index < sound_laws; ++index) {
      const Finding finding = Check(Laws()[index], trial);
      if (!overall.Poll()) return StatusOf(overall);
      AddToReport(finding, trial, *response.mutable_laws(index));
      if (finding.kind == Finding::kBroken) sound_laws = index;
    }
  }
  // What came after a broken law was not tried to the end, and may have been its consequence.
  while (response.laws_size() > sound_laws + 1) response.mutable_laws()->RemoveLast();
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
