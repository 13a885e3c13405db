#include <vector>

#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/internal/laws/laws.h"
#include "puzzled/internal/laws/small_instances.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

// A search that needs more is passed over.
constexpr auto kSearchTime = std::chrono::milliseconds(30);
constexpr uint64_t kSearchMemory = uint64_t{64} << 20;

constexpr size_t kLongestText = 1024;

}  // namespace

absl::Status TestRulesMethod(const Solver& solver, Host& host) {
  const SolverInfo& info = solver.Info();
  ASSIGN_OR_RETURN(const Arguments example, ParseArguments(info.example, info.parameters));
  v1::TestRulesResponse response;
  for (const Law& law : Laws()) {
    v1::LawReport& report = *response.add_laws();
    report.set_name(law.name);
    report.set_statement(law.statement);
  }

  Budget overall(host.limits(), &host);
  const auto make_budget = [&] {
    Budget::Limits limits = host.limits();
    limits.time = kSearchTime;
    limits.memory = std::min(limits.memory, kSearchMemory);
    return Budget(limits);
  };
  size_t sound_laws = Laws().size();
  for (const Arguments& arguments : SmallInstances(solver, example)) {
    ASSIGN_OR_RETURN(const std::unique_ptr<Model> model, solver.MakeModel(arguments, overall));
    RETURN_IF_ERROR(StatusOf(overall));
    model->LoadTables();
    const StateGraph graph(*model);
    if (!overall.Poll()) return StatusOf(overall);
    const Trial trial = {solver, arguments, *model, graph, make_budget};
    for (size_t index = 0; index < sound_laws; ++index) {
      const Finding finding = Laws()[index].check(trial);
      v1::LawReport& report = *response.mutable_laws(static_cast<int>(index));
      if (finding.applies) report.set_instances(report.instances() + 1);
      if (finding.fault.empty()) continue;
      report.set_error(Printable(finding.fault, kLongestText));
      report.set_instance(Printable(ArgumentsText(arguments, info.parameters), kLongestText));
      sound_laws = index;
    }
  }
  // What came after a broken law was not tried to the end, and may have been its consequence.
  while (static_cast<size_t>(response.laws_size()) > sound_laws + 1)
    response.mutable_laws()->RemoveLast();
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
