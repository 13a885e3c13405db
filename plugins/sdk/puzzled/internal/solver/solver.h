// The seam between the templates, which know the puzzle, and the library, which knows protobuf.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "puzzled/abi.h"
#include "puzzled/format.h"
#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/budget/verdict.h"
#include "puzzled/internal/replay/reader.h"
#include "puzzled/internal/replay/transcript.h"
#include "puzzled/internal/rules/instance.h"
#include "puzzled/internal/search/census.h"
#include "puzzled/internal/search/strategy.h"
#include "puzzled/internal/solver/model.h"

namespace puzzled::internal {

// One case of a format at a time, for the work that need not be as quick as a plain replay.
class CaseSlot {
 public:
  virtual ~CaseSlot() = default;

  // These three fill it. Roll holds some parameters fixed, and gives the others to the dice.
  virtual void Read(Reader& reader) = 0;
  virtual absl::Status Set(const Arguments& arguments) = 0;
  virtual absl::Status Roll(const Arguments& held, Throw& dice) = 0;

  virtual bool IsTerminator() const = 0;
  virtual Arguments arguments() = 0;      // Every one.
  virtual std::string Write() const = 0;  // Not for `lines`.

  // The rest need this to have succeeded.
  virtual absl::Status Validate() = 0;

  // Prints nothing if the budget stops. An error is a fault in the rules.
  virtual absl::Status PrintAnswer(Budget& budget, TextBuffer& out) = 0;
  virtual Arguments prepared_arguments() = 0;
  virtual void PrintUnsolvable(TextBuffer& out) const = 0;

  // Nullopt unless there is just one goal.
  virtual std::optional<std::string> GoalText() const = 0;
};

struct FormatInfo {
  const char* name;
  const char* summary;
  Judge judge;
  bool is_lines;
  // As internal::Replay.
  absl::Status (*replay)(Reader& reader, Budget& budget, Transcript& transcript);
  std::unique_ptr<CaseSlot> (*make_slot)();
  void (*scan)(Words& words, Answer& answer);                  // Null if the format has none.
  std::string (*respell)(const std::string& state) = nullptr;  // Likewise.
};

struct SolverInfo {
  std::string name, summary, example;
  std::vector<ParameterInfo> parameters;
  std::vector<FormatInfo> formats;  // The last is `lines`.
  std::vector<Strategy> strategies;
  std::vector<std::string> abilities;
  std::string start_parameter;  // kStartParameter or kScrambleParameter, if there is one.
  bool start_is_scramble;
  bool has_randomize;
};

struct SolveOptions {
  std::optional<Strategy> strategy = std::nullopt;
  Steps max_path_steps = Path<int>::kNotWanted;
  // Takes the path, a state at a time, for as long as it returns true.
  std::function<bool(absl::string_view move, std::string state)> add_to_path = nullptr;
  // As puzzled.v1.SolveRequest.max_pictures. Each follows its state; with no path, it is the start.
  Steps max_pictures = 0;
  std::function<void(Picture picture)> add_picture = nullptr;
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

  // Its states are charged to `budget`, which must outlive it.
  virtual absl::StatusOr<std::unique_ptr<Model>> MakeModel(const Arguments& arguments,
                                                           Budget& budget) const = 0;
};

// Answers one call from the host. Returns its status.
int32_t Serve(const Solver& solver, const puzzled_call& call) noexcept;

}  // namespace puzzled::internal
