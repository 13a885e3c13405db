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

struct PictureOptions {
  bool wanted() const { return show || !svg.empty(); }

  bool show = false;  // In the terminal, or in JSON.
  std::string svg;    // A file to write.
};

// puzzle solve, with pictures.
CommandResult SolveAndDraw(const Target& target, const InstanceOptions& instance,
                           SolveOptions options, const PictureOptions& pictures);

// `moves` has spaces between them.
CommandResult Hint(const Target& target, const InstanceOptions& options, const std::string& moves,
                   const PictureOptions& pictures);
CommandResult Verify(const Target& target, const InstanceOptions& options,
                     const std::string& moves);

struct GenerateOptions {
  std::optional<v1::Range> steps, cost;
  bool unique = false;
  bool rising = false;
  std::optional<uint64_t> seed;
  std::optional<uint32_t> count;
  std::string format;
  std::string folder;  // For test data, in place of levels.
  bool force = false;
  PictureOptions pictures;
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
  CaseOptions cases;
  std::string checker;  // "icpc", "testlib", or empty.
  std::vector<std::string> operands;
  bool json = false;
  bool xml_report = false;  // For testlib.
};
CommandResult Judge(const Target& target, const JudgeOptions& options);

struct StressOptions {
  CaseOptions cases;  // Its limits are for our own answers, which may first have to build tables.
  std::vector<std::string> command;
  std::optional<uint64_t> seed;
  std::optional<uint32_t> count;  // Of random cases.

  std::string folder;                          // Where to save a failure.
  Duration timeout = std::chrono::seconds(2);  // For one run of the program.
};
CommandResult Stress(const Target& target, const StressOptions& options);

struct ExportOptions {
  std::string rules;  // A bundled solver, or a source file.
  std::string folder;

  // The rest is for a pack.
  std::string levels;
  std::string format;
  std::vector<std::string> held;  // NAME=VALUE
  v1::Limits limits;              // For each level's par.
};
// It becomes another program, and so returns only if it fails.
CommandResult Export(const ExportOptions& options);

// puzzle plugin new: writes a working puzzle, as NAME.py or in the folder NAME. Overwrites nothing.
CommandResult NewPlugin(const std::string& given);

// puzzle plugin test: runs the contract suite in a private daemon.
CommandResult TestPlugin(const Target& target, const std::string& file);

// puzzle plugin status, or with `reload`, puzzle plugin reload.
CommandResult ShowPlugins(const Target& target, bool reload, bool json);

}  // namespace puzzled::client
