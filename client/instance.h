// What the commands that search one instance share.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/connection.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

struct InstanceOptions {
  std::string solver;
  std::vector<std::string> arguments;  // As typed.
  v1::Limits limits;
  std::string strategy;
  bool json = false;
  bool best_effort = false;
};

// Text that was pasted from a page has its minus signs, quotes and spaces. This makes them ASCII.
// An error names `what`.
absl::StatusOr<std::string> PlainText(absl::string_view what, absl::string_view pasted);

// Asks the daemon for the solver's parameters, to give each value its name.
absl::StatusOr<std::map<std::string, std::string>> NamedArguments(Connection& connection,
                                                                  const InstanceOptions& options);

// UNIMPLEMENTED unless the solver has that feature. A daemon of the first release would
// pass the request on to a plugin that ignores it.
absl::Status RequireFeature(Connection& connection, const std::string& solver,
                            const std::string& feature);

// For a command whose search might never end: it has ten seconds, unless the user says otherwise.
void SetDefaultTimeout(InstanceOptions& options);

template <typename Request>
absl::StatusOr<Request> MakeRequest(Connection& connection, const InstanceOptions& options) {
  ASSIGN_OR_RETURN(const auto arguments, NamedArguments(connection, options));
  Request request;
  request.set_solver(options.solver);
  request.mutable_arguments()->insert(arguments.begin(), arguments.end());
  *request.mutable_limits() = connection.WithDefaults(options.limits);
  if constexpr (requires { request.strategy(); }) request.set_strategy(Printable(options.strategy));
  return request;
}

// "5 steps" or "5 steps, cost 17", of any message with those fields.
std::string DescribeLength(const auto& way) {
  const std::string steps = Counted(way.steps(), "step");
  return way.has_cost() ? absl::StrCat(steps, ", cost ", way.cost()) : steps;
}

// "108 best solutions", from a plugin's count.
std::string DescribeCount(const std::string& solutions);

// Says on standard error that a search has found this.
void ReportBetter(const v1::Solution& solution);

// "time" or "memory".
const char* LimitName(v1::Limit limit);

// "the time limit of 10s was reached".
std::string DescribeLimit(v1::Limit limit, const v1::Limits& limits);

}  // namespace puzzled::client
