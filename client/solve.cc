// puzzle solve.

#include <optional>

#include "absl/strings/str_cat.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/json.h"
#include "common/arguments.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/units.h"

namespace puzzled::client {
namespace {

struct Solution {
  std::vector<v1::Step> path;
  v1::SolveResult result;
};

absl::StatusOr<v1::SolveRequest> MakeRequest(Connection& connection, const SolveOptions& options) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(options.solver));
  std::vector<std::string> parameters;
  for (const v1::Parameter& parameter : solver.parameters()) parameters.push_back(parameter.name());
  std::vector<std::string> words;
  for (const std::string& word : options.arguments) {
    if (!IsUtf8(word)) return absl::InvalidArgumentError(Quoted(word) + " is not UTF-8");
    words.push_back(word);
  }
  ASSIGN_OR_RETURN(const auto arguments, NameArguments(words, parameters));

  v1::SolveRequest request;
  request.set_solver(solver.name());
  request.mutable_arguments()->insert(arguments.begin(), arguments.end());
  *request.mutable_limits() = connection.WithDefaults(options.limits);
  request.set_max_path_steps(options.max_path_steps);
  request.set_strategy(Printable(options.strategy));
  return request;
}

absl::StatusOr<Solution> Fetch(Connection& connection, const v1::SolveRequest& request) {
  Solution solution;
  RETURN_IF_ERROR(connection.Solve(request, [&](v1::SolveResponse& response) {
    if (response.has_progress()) ShowProgress(DescribeProgress(response.progress()));
    for (v1::Step& step : *response.mutable_path()) solution.path.push_back(std::move(step));
    if (response.has_result()) solution.result = response.result();
    return absl::OkStatus();
  }));
  if (solution.result.outcome() == v1::OUTCOME_UNSPECIFIED) {
    return absl::InternalError("the daemon sent no result");
  }
  if (solution.result.outcome() != v1::OUTCOME_SOLVED) solution.path.clear();
  return solution;
}

Json ToJson(const Solution& solution) {
  const v1::SolveResult& result = solution.result;
  Json json;
  if (result.outcome() == v1::OUTCOME_SOLVED) {
    json = {{"outcome", "solved"}, {"steps", result.steps()}};
  } else if (result.outcome() == v1::OUTCOME_UNSOLVABLE) {
    json = {{"outcome", "unsolvable"}};
  } else {
    json = {{"outcome", "limit"},
            {"limit", result.limit() == v1::LIMIT_MEMORY ? "memory" : "time"},
            {"lower_bound", result.lower_bound()}};
  }
  Json& path = json["path"] = Json::array();
  for (const v1::Step& step : solution.path) {
    path.push_back(path.empty() ? Json{{"state", step.state()}}
                                : Json{{"move", step.move()}, {"state", step.state()}});
  }
  if (result.path_omitted()) json["path_omitted"] = true;
  const v1::Statistics& statistics = result.statistics();
  json["strategy"] = result.strategy();
  json["statistics"] = {
      {"states_expanded", statistics.states_expanded()},
      {"peak_memory_bytes", statistics.peak_memory_bytes()},
      {"seconds", std::chrono::duration<double>(FromProto(statistics.elapsed())).count()}};
  json["build"] = result.build();
  return json;
}

std::string ToText(const Solution& solution) {
  if (solution.result.outcome() == v1::OUTCOME_UNSOLVABLE) return "unsolvable\n";
  if (solution.result.outcome() != v1::OUTCOME_SOLVED) return "";
  std::vector<std::vector<std::string>> rows;
  rows.reserve(solution.path.size());
  for (const v1::Step& step : solution.path) {
    // Where a move is named by the state that it leads to, once is enough.
    rows.push_back({step.move() == step.state() ? "" : step.move(), step.state()});
  }
  return absl::StrCat(Table(rows), Counted(solution.result.steps(), "step"), "\n");
}

void Explain(const v1::SolveResult& result, const SolveOptions& options) {
  if (result.path_omitted() && options.max_path_steps > 0) {
    Tell(result.steps() > options.max_path_steps
             ? absl::StrCat("puzzle: the path is left out: it has over ", options.max_path_steps,
                            " steps (--max-path)")
             : "puzzle: the path is left out: it is too long for the daemon's limits");
  }
  if (result.outcome() != v1::OUTCOME_LIMIT) return;
  const v1::Limits& limits = result.limits();
  Tell(absl::StrCat("puzzle: ",
                    result.limit() == v1::LIMIT_MEMORY
                        ? DescribeMemoryLimit(limits.max_memory_bytes())
                        : DescribeTimeLimit(FromProto(limits.timeout())),
                    DescribeLowerBound(result.lower_bound())));
}

}  // namespace

Ending Solve(const Target& target, const SolveOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  ASSIGN_OR_RETURN(const v1::SolveRequest request, MakeRequest(connection, options));
  ASSIGN_OR_RETURN(const Solution solution, Fetch(connection, request));
  RETURN_IF_ERROR(options.json ? PrintJson(ToJson(solution)) : Print(ToText(solution)));
  Explain(solution.result, options);
  if (solution.result.outcome() == v1::OUTCOME_SOLVED) return ExitStatus::kDone;
  return solution.result.outcome() == v1::OUTCOME_UNSOLVABLE ? ExitStatus::kNo : ExitStatus::kLimit;
}

}  // namespace puzzled::client
