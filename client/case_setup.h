// From a command's options to the solver, the format and the start of a replay.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "client/arguments.h"
#include "client/connection.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

// What every command that reads or writes judge files is told.
struct CaseOptions {
  std::string solver;
  std::string format;  // Or a judge's problem that has it. Empty for the first.
  HeldOptions held;
  v1::Limits limits;
};

// Those options, once the solver has been asked and the files read.
struct CaseSetup {
  static absl::StatusOr<CaseSetup> Create(Connection& connection, const CaseOptions& options);

  // For checking what a program has written.
  v1::ReplayStart StartForProgram() const;

  v1::Solver solver;
  v1::Format format;
  v1::ReplayStart start;
};

// As FindFormat, but it also takes the name of a judge's problem.
absl::StatusOr<v1::Format> ChooseFormat(const v1::Solver& solver, const std::string& name);

}  // namespace puzzled::client
