// What `hint` and `verify` share: both start from a player's moves.

#pragma once

#include <string>

#include "absl/strings/str_split.h"
#include "client/json.h"
#include "client/tools/tools.h"

namespace puzzled::client {

// A request for the instance, with the moves that were typed.
template <typename Request>
absl::StatusOr<Request> MakeGame(Connection& connection, const InstanceOptions& options,
                                 const std::string& moves) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(options.solver));
  RETURN_IF_ERROR(CheckFeature(solver, "best-effort", options.best_effort));
  ASSIGN_OR_RETURN(auto request, MakeRequest<Request>(connection, solver, options));
  ASSIGN_OR_RETURN(const std::string text, PlainText("--moves", moves));
  for (const absl::string_view move :
       absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty())) {
    request.add_moves(std::string(move));
  }
  return request;
}

// Prints why a move is illegal: as text if `json` is null, and otherwise as one more key of it.
CommandResult ReportIllegal(const v1::IllegalMove& illegal, Json json);

}  // namespace puzzled::client
