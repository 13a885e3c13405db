#include "client/cli/solver_operand.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "client/private_daemon.h"
#include "common/formats.h"
#include "common/plugin_files.h"
#include "common/status_macros.h"

namespace puzzled::client {
namespace {

struct Problem {
  std::string solver;
  std::string format;
};

std::optional<Problem> FindProblem(const v1::ListSolversResponse& candidates,
                                   const std::string& typed) {
  for (const v1::Solver& solver : candidates.solvers()) {
    const v1::Format* format = FormatForProblem(solver, typed);
    if (format != nullptr) return Problem{solver.name(), format->name()};
  }
  return std::nullopt;
}

// Whether the first two operands look like "POJ 3126".
bool HasProblemNumber(const SharedFlags& flags) {
  if (!flags.target.plugin_file.empty()) return false;
  return !flags.operands.empty() && std::ranges::all_of(flags.solver, absl::ascii_isalpha) &&
         std::ranges::all_of(flags.operands[0], absl::ascii_isalnum);
}

}  // namespace

absl::Status TakeFileAsSolver(SharedFlags& flags) {
  RETURN_IF_ERROR(CheckPluginFile(flags.solver, "name a solver first, or name the plugin's file"));
  if (!flags.target.server.empty()) {
    return absl::InvalidArgumentError(
        "a daemon at --server cannot be sent a file; copy it into its plugin folder");
  }
  flags.target.plugin_file = std::exchange(flags.solver, SolverNameOf(flags.solver));
  // So that all the time, and all that is printed, are the command's own.
  flags.target.skips_example = true;
  return absl::OkStatus();
}

v1::ListSolversResponse ListCandidates(const Target& target) {
  absl::StatusOr<Connection> connection = Connection::Open(target);
  if (!connection.ok()) return {};
  return connection->ListSolvers().value_or(v1::ListSolversResponse());
}

bool TakeProblemAsSolver(const v1::ListSolversResponse& candidates, SharedFlags& flags) {
  std::optional<Problem> problem;
  if (HasProblemNumber(flags)) {
    problem = FindProblem(candidates, flags.solver + flags.operands[0]);
  }
  if (problem) flags.operands.erase(flags.operands.begin());
  if (!problem) problem = FindProblem(candidates, flags.solver);
  if (!problem) return false;
  flags.solver = problem->solver;
  if (flags.format.empty()) flags.format = problem->format;
  return true;
}

absl::Status TakeCheckersProblem(SharedFlags& flags) {
  if (!HasProblemNumber(flags)) return absl::OkStatus();
  std::error_code ignored;
  if (std::filesystem::exists(flags.operands[0], ignored)) return absl::OkStatus();
  const size_t before = flags.operands.size();
  const bool is_problem = TakeProblemAsSolver(ListCandidates(flags.target), flags);
  if (is_problem && flags.operands.size() < before) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(flags.operands[0]), " is neither a file nor the number of a known problem"));
}

}  // namespace puzzled::client
