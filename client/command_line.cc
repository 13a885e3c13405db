// Every command's flags and help. They are all here because CLI11 is slow to compile.

#include "client/command_line.h"

#include <cstdlib>
#include <functional>
#include <memory>
#include <sstream>

#include "client/commands.h"
#include "client/console.h"
#include "client/tools/tools.h"
#include "common/status_macros.h"
#include "common/unit_flags.h"

namespace puzzled::client {
namespace {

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
    CLI::Option* server =
        app_.add_option("--server", target_.server, "A running daemon (or set PUZZLED_SERVER)")
            ->type_name("HOST:PORT|unix:PATH");
    app_.add_option("--plugin-dir", target_.plugin_folders,
                    "Plugins for the private daemon, in place of the bundled ones; may be repeated")
        ->allow_extra_args(false)
        ->check(CLI::ExistingDirectory.description(""))
        ->type_name("DIR")
        ->excludes(server);
    AddList();
    AddDescribe();
    AddSolve();
    AddReplay();
    AddExplore();
    AddPlugin();
  }

  Ending Run(std::vector<std::string> words) {
    if (!words.empty() && words[0] == "help") {
      words.erase(words.begin());
      words.emplace_back("--help");
    }
    try {
      app_.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
      std::ostringstream help;
      app_.exit(request, help);
      RETURN_IF_ERROR(Print(help.str()));
      return ExitStatus::kDone;
    } catch (const CLI::ParseError& error) {
      return UsageError(error.what());
    }
    if (!command_) return UsageError("");
    if (target_.server.empty() && target_.plugin_folders.empty()) {
      target_.server = std::string(absl::NullSafeStringView(std::getenv("PUZZLED_SERVER")));
    }
    return command_();
  }

 private:
  absl::Status UsageError(std::string problem) {
    CLI::App* chosen = &app_;
    std::string name = "puzzle";
    while (!chosen->get_subcommands().empty()) {
      chosen = chosen->get_subcommands().front();
      name += " " + chosen->get_name();
    }
    std::vector<std::string> commands;
    for (const CLI::App* command : chosen->get_subcommands({}))
      commands.push_back(command->get_name());
    const std::vector<std::string> extras = app_.remaining(/*recurse=*/true);
    if (!commands.empty() && !extras.empty() && !extras[0].starts_with('-')) {
      problem =
          absl::StrCat(Quoted(extras[0]), " is not a command; ", Suggestion(extras[0], commands));
    } else if (problem.empty()) {
      problem = "a command is required; " + Suggestion("", commands);
    }
    return absl::InvalidArgumentError(absl::StrCat(problem, " (see ", name, " --help)"));
  }

  CLI::App& AddCommand(CLI::App& parent, const std::string& name, const std::string& summary,
                       const std::string& examples, std::function<Ending()> run) {
    return *parent.add_subcommand(name, summary)
                ->footer("\nExamples:" + examples)
                ->callback([this, run = std::move(run)] { command_ = run; });
  }

  static void AddSolver(CLI::App& command, std::string& solver) {
    command.add_option("SOLVER", solver, "A name from `puzzle list`")->required()->type_name("");
  }

  void AddLimits(CLI::App& command, const std::string& each) {
    AddDurationOption(command, "--timeout", timeout_, "Time for " + each + ", such as 10s");
    AddSizeOption(command, "--max-memory", max_memory_, "Memory for " + each + ", such as 512M");
    AddCountOption(command, "--threads", threads_, 1, "The most threads to use");
  }

  v1::Limits Limits() const {
    v1::Limits limits;
    *limits.mutable_timeout() = ToProto(timeout_);
    limits.set_max_memory_bytes(max_memory_);
    limits.set_threads(threads_);
    return limits;
  }

  void AddList() {
    CLI::App& command = AddCommand(app_, "list", "List the solvers", R"(
  puzzle list
  puzzle --server 127.0.0.1:7117 list --json)",
                                   [this] { return List(target_, json_); });
    command.add_flag("--json", json_, "Print an array of objects");
  }

  void AddDescribe() {
    auto solver = std::make_shared<std::string>();
    CLI::App& command = AddCommand(app_, "describe", "Show a solver's parameters and formats", R"(
  puzzle describe knight-moves)",
                                   [this, solver] { return Describe(target_, *solver, json_); });
    AddSolver(command, *solver);
    command.add_flag("--json", json_, "Print one object");
  }

  void AddInstance(CLI::App& command) {
    AddSolver(command, instance_.solver);
    command
        .add_option("ARGS", instance_.arguments, "Values in the parameters' order, then name=value")
        ->type_name("");
    command.add_flag("--json", instance_.json, "Print one object");
    AddLimits(command, "the search");
    command.add_option("--strategy", instance_.strategy, "Force one that `puzzle describe` lists")
        ->type_name("NAME");
  }

  const InstanceOptions& Instance() {
    instance_.limits = Limits();
    return instance_;
  }

  void AddSolve() {
    CLI::App& command = AddCommand(app_, "solve", "Find a shortest solution", R"(
  puzzle solve prime-path 1033 8179
  puzzle solve remainder -1 12 10 --json
  puzzle solve knight-moves a1 h8 blocked="b3 d4" --timeout 10s)",
                                   [this] { return Solve(target_, Instance(), max_path_steps_); });
    AddInstance(command);
    AddCountOption(command, "--max-path", max_path_steps_, 0,
                   "Of a longer path, print the step count alone");
  }

  void AddExplore() {
    AddInstance(AddCommand(app_, "explore", "Count the states at each distance from the start", R"(
  puzzle explore pocket-cube
  puzzle explore knight-moves a1 --json)",
                           [this] { return Explore(target_, Instance()); }));
  }

  void AddReplay() {
    auto options = std::make_shared<ReplayOptions>();
    CLI::App& command = AddCommand(app_, "replay", "Answer the cases of online-judge files", R"(
  puzzle replay prime-path cases.in
  puzzle replay knight-moves cases.in --expect cases.ans
  echo 5 17 | puzzle replay catch-that-cow)",
                                   [this, options] {
                                     options->limits = Limits();
                                     return Replay(target_, *options);
                                   });
    AddSolver(command, options->solver);
    command.add_option("FILE", options->files, "Judge input; - or none for standard input")
        ->type_name("");
    command.add_option("--format", options->format, "One that `puzzle describe` lists")
        ->type_name("NAME");
    command
        .add_option("--expect", options->expect, "Stop at the first answer that differs from FILE")
        ->type_name("FILE");
    AddLimits(command, "each case");
  }

  void AddPlugin() {
    CLI::App& plugin = *app_.add_subcommand("plugin", "Write, test and manage plugins");
    plugin.footer("")->require_subcommand(0, 1);
    AddCommand(plugin, "new", "Write a working puzzle, named after its folder", R"(
  puzzle plugin new maze)",
               [this] { return NewPlugin(path_); })
        .add_option("DIR", path_, "The folder to make")
        ->required()
        ->type_name("");
    AddCommand(plugin, "test", "Check that a plugin keeps the contract", R"(
  puzzle plugin test maze/build/maze.so)",
               [this] { return TestPlugin(path_); })
        .add_option("FILE", path_, "The plugin, NAME.so")
        ->required()
        ->type_name("");
    AddCommand(plugin, "status", "Show what became of each plugin file", R"(
  puzzle --server 127.0.0.1:7117 plugin status)",
               [this] { return PluginStatus(target_, /*reload=*/false, json_); })
        .add_flag("--json", json_, "Print an array of objects");
    AddCommand(plugin, "reload", "Load changed plugins now, and wait for the result", R"(
  cp maze.so plugins/ && puzzle --server 127.0.0.1:7117 plugin reload)",
               [this] { return PluginStatus(target_, /*reload=*/true, json_); })
        .add_flag("--json", json_, "Print an array of objects");
  }

  CLI::App app_{"Finds provably shortest solutions to puzzles.", "puzzle"};
  std::function<Ending()> command_;
  Target target_;
  InstanceOptions instance_;
  uint64_t max_path_steps_ = 100'000;
  std::string path_;
  bool json_ = false;
  Duration timeout_{};
  uint64_t max_memory_ = 0;
  uint32_t threads_ = 0;
};

}  // namespace

Ending RunCommandLine(int argc, char** argv) { return CommandLine().Run({argv + 1, argv + argc}); }

}  // namespace puzzled::client
