// puzzle solve.

#include "absl/strings/str_cat.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/path_printer.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/units.h"

namespace puzzled::client {
namespace {

absl::StatusOr<Solution> FetchAndPrint(Connection& connection, const v1::SolveRequest& request,
                                       bool json) {
  PathPrinter printer(json);
  Solution solution;
  size_t steps = 0;
  const auto on_response = [&](v1::SolveResponse& response) {
    if (response.has_progress()) ShowProgress(DescribeProgress(response.progress()));
    for (v1::Step& step : *response.mutable_path()) {
      RETURN_IF_ERROR(printer.Add(step));
      if (step.has_picture() && solution.pictured_steps.size() < request.max_pictures()) {
        solution.pictured_steps[steps] = std::move(step);
      }
      ++steps;
    }
    if (response.has_result()) solution.result = response.result();
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(connection.Retry([&] {
    printer.Restart();
    solution = {};
    steps = 0;
    return connection.Solve(request, on_response);
  }));
  if (solution.result.outcome() == v1::OUTCOME_UNSPECIFIED) {
    return absl::InternalError("the daemon sent no result");
  }
  if (solution.result.outcome() != v1::OUTCOME_SOLVED) solution.pictured_steps.clear();
  RETURN_IF_ERROR(printer.Finish(solution.result));
  return solution;
}

void Explain(const v1::SolveResult& result, uint64_t max_path_steps) {
  if (result.path_omitted() && max_path_steps > 0) {
    Tell(result.steps() > max_path_steps
             ? absl::StrCat("puzzle: the path is left out: it has over ", max_path_steps,
                            " steps (--max-path)")
             : "puzzle: the path is left out: it does not fit in --max-memory, or in the daemon's "
               "own --max-path");
  }
  if (result.outcome() != v1::OUTCOME_LIMIT) return;
  Tell(absl::StrCat("puzzle: ", DescribeLimit(result.limit(), result.limits()),
                    DescribeLowerBound(result.lower_bound())));
}

}  // namespace

CommandResult Solve(const Target& target, const InstanceOptions& instance,
                    const SolveOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, instance.solver));
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::SolveRequest>(connection, instance));
  request.set_max_path_steps(options.max_path_steps);
  request.set_max_pictures(options.max_pictures);
  ASSIGN_OR_RETURN(const Solution solution, FetchAndPrint(connection, request, instance.json));
  if (options.draw) RETURN_IF_ERROR(options.draw(solution));
  Explain(solution.result, options.max_path_steps);
  if (solution.result.outcome() == v1::OUTCOME_SOLVED) return ExitStatus::kDone;
  return solution.result.outcome() == v1::OUTCOME_UNSOLVABLE ? ExitStatus::kNo : ExitStatus::kLimit;
}

}  // namespace puzzled::client
