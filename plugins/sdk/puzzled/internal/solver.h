// The seam between the templates, which know the puzzle, and the library, which knows protobuf.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "puzzled/abi.h"
#include "puzzled/check/model.h"
#include "puzzled/internal/instance.h"
#include "puzzled/judge/reader.h"
#include "puzzled/judge/transcript.h"
#include "puzzled/search/budget.h"
#include "puzzled/search/census.h"
#include "puzzled/search/strategy.h"
#include "puzzled/search/verdict.h"

namespace puzzled::internal {

struct FormatInfo {
  const char* name;
  const char* summary;
  // As internal::Replay.
  absl::Status (*replay)(Reader& reader, Budget& budget, Transcript& transcript);
  // Reads a file of one case, and writes it again. Null for `lines`.
  absl::StatusOr<std::string> (*rewrite)(Reader& reader) = nullptr;
};

struct SolverInfo {
  std::string name, summary, example;
  std::vector<ParameterInfo> parameters;
  std::vector<FormatInfo> formats;
  std::vector<Strategy> strategies;
  std::vector<std::string> abilities;
};

struct SolveOptions {
  std::optional<Strategy> strategy;
  Steps max_path_steps = 0;
  // Takes the path, a state at a time, for as long as it returns true.
  std::function<bool(absl::string_view move, std::string state)> add_to_path;
};

struct Solution {
  Verdict verdict;
  Strategy strategy{};
  bool path_given = false;
};

class Solver {
 public:
  virtual ~Solver() = default;
  virtual const SolverInfo& Info() const = 0;
  virtual absl::StatusOr<Solution> Solve(const Arguments& arguments, const SolveOptions& options,
                                         Budget& budget) const = 0;
  virtual absl::StatusOr<Census> Explore(const Arguments& arguments,
                                         std::optional<Strategy> strategy, Budget& budget,
                                         const OnLayer& on_layer) const = 0;

  // Whether the arguments describe an instance.
  virtual absl::Status Check(const Arguments& arguments) const = 0;

  // With its tables, unless the budget stops first.
  virtual absl::StatusOr<std::unique_ptr<Model>> MakeModel(const Arguments& arguments,
                                                           Budget& budget) const = 0;
};

// Answers one call from the host. Returns its status.
int32_t Serve(const Solver& solver, const puzzled_call& call) noexcept;

}  // namespace puzzled::internal
