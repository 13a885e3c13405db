#include "client/cli/command_line.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "client/cli/advice.h"
#include "client/cli/command_groups.h"
#include "client/cli/solver_operand.h"
#include "client/console.h"
#include "client/tools/testlib.h"
#include "common/plugin_files.h"
#include "common/status_macros.h"

namespace puzzled::client {
namespace {

// CLI11 would take `[1,2]` for two values. A character that no argument can hold hides the bracket
// from it, until the value is stored.
void HideBrackets(std::vector<std::string>& words) {
  for (std::string& word : words) {
    if (word.ends_with(']')) word += '\0';
  }
}

void RestoreBrackets(CLI::App& command) {
  const auto restore = [](std::string& word) {
    if (word.ends_with('\0')) word.pop_back();
    return std::string();
  };
  for (CLI::Option* option : command.get_options()) option->transform(CLI::Validator(restore, ""));
  for (CLI::App* subcommand : command.get_subcommands({})) RestoreBrackets(*subcommand);
}

class CommandLine {
 public:
  CommandLine() {
    app_.footer(R"(
With no --server, a private daemon is started for the command.

Examples:
  puzzle list
  puzzle solve prime-path 1033 8179
  puzzle replay knight-moves cases.in --expect cases.ans
  puzzle solve --help

Exit status: 0 done; 1 the answer is no; 2 bad usage or input; 3 a limit was reached;
4 the daemon or the plugin failed.)");
    app_.set_version_flag("--version", "puzzle " PUZZLED_VERSION);
    app_.fallthrough()->require_subcommand(0, 1);
    flags_.AddTarget(app_);
    AddSolvingCommands(app_, flags_);
    AddContestCommands(app_, flags_);
    AddGameCommands(app_, flags_);
    AddPluginCommands(app_, flags_);
    RestoreBrackets(app_);
  }

  CommandResult Run(std::vector<std::string> words) {
    if (!words.empty() && words[0] == "help") {
      words.erase(words.begin());
      words.emplace_back("--help");
    }
    // CLI11 would read the program's flags as ours, and take the next word for an empty value.
    const auto dashes = std::find(words.begin(), words.end(), "--");
    if (dashes != words.end() && std::find(words.begin(), dashes, "stress") != dashes) {
      flags_.program.assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    std::replace(words.begin(), words.end(), std::string("--moves="), std::string("--moves= "));
    const bool for_testlib = AsksForTestlib(words);
    if (for_testlib) flags_.xml_report = TakeTestlibOptions(words);
    HideBrackets(words);
    try {
      app_.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
      std::ostringstream help;
      app_.exit(request, help);
      RETURN_IF_ERROR(Print(help.str()));
      return ExitStatus::kDone;
    } catch (const CLI::ParseError& error) {
      absl::Status status = UsageError(error.what());
      if (for_testlib) ReplaceOldReport(words, status);
      return status;
    }
    if (!flags_.chosen) return UsageError("");
    if (NamesAFile(flags_.solver)) RETURN_IF_ERROR(TakeFileAsSolver(flags_));
    RETURN_IF_ERROR(SettleTarget());
    if (!flags_.checker.empty()) {
      const absl::Status status = TakeCheckersProblem(flags_);
      if (!status.ok() && for_testlib) ReplaceOldReport(words, status);
      RETURN_IF_ERROR(status);
    }
    return RunChosen();
  }

 private:
  CommandResult RunChosen() {
    CommandResult result = flags_.chosen();
    if (absl::IsInvalidArgument(result.status())) return WithFileAdvice(result.status(), flags_);
    const bool is_solver_named = !flags_.solver.empty() && flags_.target.plugin_file.empty();
    if (!absl::IsNotFound(result.status()) || !is_solver_named) return result;

    const v1::ListSolversResponse candidates = ListCandidates(flags_.target);
    // Every command asks after its solver before it reads anything, so it can be run again.
    if (TakeProblemAsSolver(candidates, flags_)) return flags_.chosen();
    return WithSolverAdvice(result.status(), flags_.solver, candidates);
  }

  absl::Status SettleTarget() {
    Target& target = flags_.target;
    if (target.server.empty() && !target.has_private_options()) {
      target.server = std::string(absl::NullSafeStringView(std::getenv("PUZZLED_SERVER")));
    }
    if (target.server.empty() && target.tls.wanted()) return UsageError("TLS needs a --server");
    target.timeout = flags_.timeout;
    return absl::OkStatus();
  }

  // With the line not understood, any word may be the report, or a file that must not be lost.
  void ReplaceOldReport(const std::vector<std::string>& words, const absl::Status& error) const {
    const std::string text = absl::StrCat("failed: ", Printable(error.message()), "\n");
    const auto report = std::find_if(words.rbegin(), words.rend(), IsTestlibReport);
    if (report == words.rend()) return;
    WriteTestlibReport(*report, flags_.xml_report, kTestlibFailure, text).IgnoreError();
  }

  absl::Status UsageError(std::string problem) {
    CLI::App* chosen = &app_;
    std::string name = "puzzle";
    while (!chosen->get_subcommands().empty()) {
      chosen = chosen->get_subcommands().front();
      name += " " + chosen->get_name();
    }
    std::vector<std::string> commands;
    for (const CLI::App* command : chosen->get_subcommands({})) {
      commands.push_back(command->get_name());
    }
    const std::vector<std::string> extras = app_.remaining(/*recurse=*/true);
    if (!commands.empty() && !extras.empty() && !extras[0].starts_with('-')) {
      problem =
          absl::StrCat(Quoted(extras[0]), " is not a command; ", Suggestion(extras[0], commands));
    } else if (problem.empty()) {
      problem = "a command is required; " + Suggestion("", commands);
    }
    return absl::InvalidArgumentError(absl::StrCat(problem, " (see ", name, " --help)"));
  }

  CLI::App app_{"Finds provably shortest solutions to puzzles.", "puzzle"};
  SharedFlags flags_;
};

}  // namespace

ExitStatus RunCommandLine(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const CommandResult result = CommandLine().Run(words);
  ClearProgress();
  if (result.ok()) return *result;
  Warn(result.status().message());
  return AsksForTestlib(words) ? kTestlibFailure : ExitStatusFor(result.status());
}

}  // namespace puzzled::client
