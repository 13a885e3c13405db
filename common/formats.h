// Finding a judge format by the name that somebody typed.

#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled {

// The first for the empty name. An error suggests another.
absl::StatusOr<const v1::Format*> FindFormat(const v1::Solver& solver, absl::string_view name);

// The format for a judge's problem, such as "UVa439": the one of that name, or whose summary
// mentions it. Null if there is none.
const v1::Format* FormatForProblem(const v1::Solver& solver, absl::string_view problem);

}  // namespace puzzled
