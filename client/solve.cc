// puzzle solve.

#include "absl/strings/str_cat.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/json.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/units.h"

namespace puzzled::client {
namespace {

absl::StatusOr<Solution> Fetch(Connection& connection, const v1::SolveRequest& request) {
  Solution solution;
  const auto on_response = [&](v1::SolveResponse& response) {
    if (response.has_progress()) ShowProgress(DescribeProgress(response.progress()));
    for (v1::Step& step : *response.mutable_path()) solution.path.push_back(std::move(step));
    if (response.has_result()) solution.result = response.result();
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(connection.Retry([&] {
    solution = {};
    return connection.Solve(request, on_response);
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
            {"limit", LimitName(result.limit())},
            {"lower_bound", result.lower_bound()}};
  }
  Json& path = json["path"] = Json::array();
  for (const v1::Step& step : solution.path) {
    path.push_back(path.empty() ? Json{{"state", step.state()}}
                                : Json{{"move", step.move()}, {"state", step.state()}});
    if (step.has_picture()) path.back()["picture"] = PictureToJson(step.picture());
  }
  if (result.path_omitted()) json["path_omitted"] = true;
  AddWork(result, json);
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

Ending Solve(const Target& target, const InstanceOptions& instance, const SolveOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, instance.solver));
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::SolveRequest>(connection, instance));
  request.set_max_path_steps(options.max_path_steps);
  request.set_max_pictures(options.max_pictures);
  ASSIGN_OR_RETURN(const Solution solution, Fetch(connection, request));
  RETURN_IF_ERROR(instance.json ? PrintJson(ToJson(solution)) : Print(ToText(solution)));
  if (options.draw) RETURN_IF_ERROR(options.draw(solution));
  Explain(solution.result, options.max_path_steps);
  if (solution.result.outcome() == v1::OUTCOME_SOLVED) return ExitStatus::kDone;
  return solution.result.outcome() == v1::OUTCOME_UNSOLVABLE ? ExitStatus::kNo : ExitStatus::kLimit;
}

}  // namespace puzzled::client
