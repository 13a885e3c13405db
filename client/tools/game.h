// What `hint` and `verify` share: both start from a player's moves.

#pragma once

#include <string>
#include <vector>

#include "client/json.h"
#include "client/tools/tools.h"

namespace puzzled::client {

// The words of --moves. Double quotes keep a name with blanks together.
absl::StatusOr<std::vector<std::string>> SplitMoves(const std::string& typed);

// A request for the instance, with the moves that were typed.
template <typename Request>
absl::StatusOr<Request> MakeGame(const v1::Solver& solver, const InstanceOptions& options,
                                 const std::string& moves) {
  ASSIGN_OR_RETURN(auto request, MakeRequest<Request>(solver, options));
  ASSIGN_OR_RETURN(const std::vector<std::string> words, SplitMoves(moves));
  request.mutable_moves()->Add(words.begin(), words.end());
  return request;
}

// Prints why a move is illegal: as text if `json` is null, and otherwise as one more key of it.
CommandResult ReportIllegal(const v1::IllegalMove& illegal, Json json);

}  // namespace puzzled::client
