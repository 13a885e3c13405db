// What the commands that search one instance share.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/arguments.h"
#include "client/connection.h"
#include "common/limit_text.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

struct InstanceOptions {
  std::string solver;
  std::vector<std::string> arguments;  // As typed.
  HeldOptions held;
  v1::Limits limits;
  std::string strategy;
  bool json = false;
  bool best_effort = false;
  bool best_only = false;
};

// For a command whose search might never end: it has ten seconds, unless the user says otherwise.
void SetDefaultTimeout(v1::Limits& limits);

// `solver` describes the one that the options name.
template <typename Request>
absl::StatusOr<Request> MakeRequest(const v1::Solver& solver, const InstanceOptions& options) {
  ASSIGN_OR_RETURN(Arguments held, HeldArguments(solver, options.held));
  Request request;
  request.set_solver(options.solver);
  if constexpr (requires { request.held(); }) {
    for (const auto& [name, value] : held) request.add_held(name);
  }
  ASSIGN_OR_RETURN(const Arguments arguments,
                   NamedArguments(solver, options.arguments, std::move(held)));
  request.mutable_arguments()->insert(arguments.begin(), arguments.end());
  *request.mutable_limits() = options.limits;
  if constexpr (requires { request.strategy(); }) request.set_strategy(Printable(options.strategy));
  return request;
}

template <typename Request>
absl::StatusOr<Request> MakeRequest(Connection& connection, const InstanceOptions& options) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(options.solver));
  return MakeRequest<Request>(solver, options);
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

// A step's move, as one word of a line of moves.
std::string MoveWord(const v1::Step& step);

// "R U F", or "R U ..." if the path is cut short.
std::string MovesLine(const v1::Solution& solution);

// "the best solution found takes 3 steps: R U F".
std::string DescribeBest(const v1::Solution& best);

// "time" or "memory".
const char* LimitName(v1::Limit limit);

}  // namespace puzzled::client
