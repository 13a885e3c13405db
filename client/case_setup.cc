#include "client/case_setup.h"

#include "common/features.h"
#include "common/formats.h"
#include "common/status_macros.h"

namespace puzzled::client {

absl::StatusOr<v1::Format> ChooseFormat(const v1::Solver& solver, const std::string& name) {
  const absl::StatusOr<const v1::Format*> named = FindFormat(solver, name);
  const v1::Format* const format = named.ok() ? *named : FormatForProblem(solver, name);
  if (format == nullptr) return named.status();
  return *format;
}

absl::StatusOr<CaseSetup> CaseSetup::Create(Connection& connection, const CaseOptions& options) {
  CaseSetup setup;
  ASSIGN_OR_RETURN(setup.solver, connection.DescribeSolver(options.solver));
  if (setup.solver.formats().empty()) {
    return absl::UnimplementedError(setup.solver.name() + " does not offer Replay");
  }
  ASSIGN_OR_RETURN(setup.format, ChooseFormat(setup.solver, options.format));
  ASSIGN_OR_RETURN(const Arguments held, HeldArguments(setup.solver, options.held));
  setup.start.set_solver(setup.solver.name());
  setup.start.set_format(setup.format.name());
  setup.start.mutable_arguments()->insert(held.begin(), held.end());
  *setup.start.mutable_limits() = options.limits;
  return setup;
}

v1::ReplayStart CaseSetup::StartForProgram() const {
  v1::ReplayStart exact = start;
  exact.mutable_compare()->set_exact_bytes(HasFeature(solver, "exact-bytes"));
  return exact;
}

}  // namespace puzzled::client
