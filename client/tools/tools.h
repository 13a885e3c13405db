// The commands beyond the core. They build on it, and it includes none of them.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/commands.h"
#include "common/units.h"

namespace puzzled::client {

CommandResult Explore(const Target& target, const InstanceOptions& options);

CommandResult Analyze(const Target& target, InstanceOptions options);

// puzzle solve, with pictures in the terminal or in the file `svg`.
CommandResult SolveAndDraw(const Target& target, const InstanceOptions& instance,
                           SolveOptions options, bool show, const std::string& svg);

// `moves` has spaces between them.
CommandResult Hint(const Target& target, const InstanceOptions& options, const std::string& moves,
                   bool show);
CommandResult Verify(const Target& target, const InstanceOptions& options,
                     const std::string& moves);

struct GenerateOptions {
  std::optional<v1::Range> steps, cost;
  bool unique = false;
  std::optional<uint64_t> seed;
  std::optional<uint32_t> count;
  std::string format;
  std::string folder;  // For test data, in place of levels.
  bool force = false;
};
// "7", or "5-9".
absl::StatusOr<v1::Range> ParseRange(const std::string& text);

CommandResult Generate(const Target& target, InstanceOptions instance,
                       const GenerateOptions& options);
CommandResult GenerateTestData(const Target& target, const InstanceOptions& instance,
                               const GenerateOptions& options);

// puzzle replay, where an operand is a folder.
CommandResult ReplayFolders(const Target& target, const ReplayOptions& options);

struct JudgeOptions {
  std::string solver, format;
  std::string checker;  // "icpc", "testlib", or empty.
  std::vector<std::string> operands;
  v1::Limits limits;
};
CommandResult Judge(const Target& target, const JudgeOptions& options);

// What testlib takes for "the checker failed". Its status 2 would blame the contestant.
inline constexpr auto kTestlibFailure = ExitStatus{3};

struct StressOptions {
  std::string solver, format;
  std::vector<std::string> command;
  std::optional<uint64_t> seed;
  std::optional<uint32_t> count;  // Of random cases.

  std::string folder;                          // Where to save a failure.
  Duration timeout = std::chrono::seconds(2);  // For one run of the program.
  v1::Limits limits;  // For our own answers, which may first have to build tables.
};
CommandResult Stress(const Target& target, const StressOptions& options);

// puzzle plugin new: writes a working puzzle, named after `folder`. Overwrites nothing.
CommandResult NewPlugin(const std::string& folder);

// puzzle plugin test: runs the contract suite in a private daemon.
CommandResult TestPlugin(const Target& target, const std::string& file);

// puzzle plugin status, or with `reload`, puzzle plugin reload.
CommandResult ShowPlugins(const Target& target, bool reload, bool json);

}  // namespace puzzled::client
