// Between the SDK's own types and the messages.

#pragma once

#include <memory>

#include "puzzled/internal/solver/solver.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::internal {

void SetStatistics(const Budget& budget, v1::Statistics& statistics);
v1::Progress ProgressOf(const Budget& budget);
v1::Limit LimitOf(Budget::Stop stop);

// Makes the labels safe, and crops the cells.
void SetPicture(Picture picture, v1::Picture& message);

// The first for the empty name.
absl::StatusOr<const FormatInfo*> FindFormat(const Solver& solver, absl::string_view name);

Arguments ArgumentsIn(const auto& request) {
  return {request.arguments().begin(), request.arguments().end()};
}

// The request's instance. What its Prepare allocates is charged to the budget.
absl::StatusOr<std::unique_ptr<Instance>> InstanceIn(const Solver& solver, const auto& request,
                                                     Budget& budget,
                                                     Purpose purpose = Purpose::kSolve) {
  return budget.ChargeFor([&] { return MakeInstance(solver, ArgumentsIn(request), purpose); });
}

// For a method that has no way to report a limit in its response. The codes are those of abi.h.
absl::Status StatusOf(const Budget& budget);

}  // namespace puzzled::internal
