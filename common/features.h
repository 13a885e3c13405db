#pragma once

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled {

inline bool HasFeature(const v1::Solver& solver, absl::string_view feature) {
  return absl::c_linear_search(solver.features(), feature);
}

inline bool HasMethod(const v1::Solver& solver, absl::string_view method) {
  return absl::c_linear_search(solver.methods(), method);
}

// UNIMPLEMENTED if the feature is `needed` and the solver lacks it, and so would ignore the
// request. The client checks too, since an older daemon does not know the newer features.
inline absl::Status CheckFeature(const v1::Solver& solver, absl::string_view feature, bool needed) {
  if (!needed || HasFeature(solver, feature)) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(solver.name(), " does not offer ", feature));
}

}  // namespace puzzled
