#pragma once

#include "absl/algorithm/container.h"
#include "absl/strings/string_view.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled {

inline bool HasFeature(const v1::Solver& solver, absl::string_view feature) {
  return absl::c_linear_search(solver.features(), feature);
}

inline bool HasMethod(const v1::Solver& solver, absl::string_view method) {
  return absl::c_linear_search(solver.methods(), method);
}

}  // namespace puzzled
