#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/commands.h"
#include "client/tools/tools.h"
#include "common/unit_flags.h"

namespace puzzled::client {

// The flags and operands that several commands take. Each Add function declares some of them for a
// command, and parsing fills in the fields. It must outlive the commands.
struct SharedFlags {
  // The command becomes `chosen` if the command line names it.
  CLI::App& AddCommand(CLI::App& parent, const std::string& name, const std::string& summary,
                       const std::string& examples, std::function<CommandResult()> run);

  // Those that choose a daemon, and go before any command.
  void AddTarget(CLI::App& app);

  void AddSolver(CLI::App& command);
  void AddFiles(CLI::App& command);
  void AddHeldValues(CLI::App& command);
  void AddFormat(CLI::App& command);
  CLI::Option* AddBestEffort(CLI::App& command);

  // `what` and `each` go into the help.
  void AddPictures(CLI::App& command, const std::string& what);
  void AddMemoryAndThreads(CLI::App& command, const std::string& each);
  void AddLimits(CLI::App& command, const std::string& each);

  // A solver and the values of its parameters.
  void AddArguments(CLI::App& command);

  // Those, `--json` and the limits. Returns the command.
  CLI::App& AddInstance(CLI::App& command, const std::string& each = "the search");

  // For a command that reads judge files.
  void AddCases(CLI::App& command);

  v1::Limits Limits() const;
  CaseOptions Cases() const;
  const InstanceOptions& Instance();

  std::function<CommandResult()> chosen;
  Target target;
  InstanceOptions instance;
  HeldOptions held;
  PictureOptions pictures;
  std::string solver;
  std::vector<std::string> operands;  // After SOLVER.
  std::vector<std::string> program;   // After the `--` of stress.
  std::string format;
  std::string moves;
  std::string checker;
  bool json = false;
  bool xml_report = false;
  Duration timeout{};
  uint64_t max_memory = 0;
  uint32_t threads = 0;
};

}  // namespace puzzled::client
