// SOLVER may be a plugin's file or a judge's problem, in place of a name.

#pragma once

#include "absl/status/status.h"
#include "client/cli/shared_flags.h"

namespace puzzled::client {

// Has a private daemon serve the file, and puts its solver's name in place of the path.
absl::Status TakeFileAsSolver(SharedFlags& flags);

// The solvers that SOLVER may have meant. There are none if the daemon cannot be asked.
v1::ListSolversResponse ListCandidates(const Target& target);

// Whether SOLVER, perhaps with the number after it, is a judge's problem. It is then replaced.
bool TakeProblemAsSolver(const v1::ListSolversResponse& candidates, SharedFlags& flags);

// A checker writes its report before it asks for its solver. With a problem's number taken for the
// input, it would write the report over the jury's answers. So this settles the matter first.
absl::Status TakeCheckersProblem(SharedFlags& flags);

}  // namespace puzzled::client
