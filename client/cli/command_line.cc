// Every command's flags and help. They are all here because CLI11 is slow to compile.

#include "client/cli/command_line.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <memory>
#include <sstream>

#include "absl/strings/ascii.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/private_daemon.h"
#include "client/tools/testlib.h"
#include "client/tools/tools.h"
#include "client/web/web.h"
#include "common/plugin_files.h"
#include "common/private_daemon.h"
#include "common/status_macros.h"
#include "common/unit_flags.h"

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
    CLI::Option* server = app_.add_option("--server", target_.server,
                                          "A running daemon, or replicas (or set PUZZLED_SERVER)")
                              ->type_name("HOST:PORT|unix:PATH[,...]");
    app_.add_option("--plugin-dir", target_.plugin_folders,
                    "Plugins for the private daemon, in place of the bundled ones; may be repeated")
        ->allow_extra_args(false)
        ->check(CLI::ExistingDirectory.description(""))
        ->type_name("DIR")
        ->excludes(server);
    CLI::Option* sandbox =
        app_.add_flag(kSandboxFlag, target_.sandbox,
                      "Give the private daemon's plugins no network, files or other programs")
            ->excludes(server);
    app_.add_flag(kNoSandboxFlag, target_.declines_sandbox,
                  "Do without that even where web or play listens beyond loopback")
        ->excludes(server, sandbox);
    AddSizeOption(app_, kTableMemoryFlag, target_.max_table_memory,
                  "Memory for all the private daemon's shared tables")
        ->excludes(server);
    AddSecurity();
    AddList();
    AddDescribe();
    AddSolve();
    AddReplay();
    AddExplore();
    AddAnalyze();
    AddHint();
    AddVerify();
    AddGenerate();
    AddJudge();
    AddStress();
    AddWeb();
    AddPlay();
    AddExport();
    AddPlugin();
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
      program_.assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    std::replace(words.begin(), words.end(), std::string("--moves="), std::string("--moves= "));
    const bool for_testlib = AsksForTestlib(words);
    if (for_testlib) xml_report_ = TakeTestlibOptions(words);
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
    if (!command_) return UsageError("");
    if (NamesAFile(solver_)) RETURN_IF_ERROR(TakeFileAsSolver());
    if (target_.server.empty() && !target_.has_private_options()) {
      target_.server = std::string(absl::NullSafeStringView(std::getenv("PUZZLED_SERVER")));
    }
    if (target_.server.empty() && target_.tls.wanted()) return UsageError("TLS needs a --server");
    target_.timeout = timeout_;
    if (!checker_.empty() && HasProblemNumber()) {
      const absl::Status status = TakeCheckersProblem();
      if (!status.ok() && for_testlib) ReplaceOldReport(words, status);
      RETURN_IF_ERROR(status);
    }
    CommandResult result = command_();
    // Every command asks after its solver before it reads anything, so it can be run again.
    return absl::IsNotFound(result.status()) && TakeProblemAsSolver() ? command_() : result;
  }

 private:
  // The example is not tried, so that all the time and all that is printed are the command's own.
  absl::Status TakeFileAsSolver() {
    if (!target_.server.empty()) {
      return UsageError(
          "a daemon at --server cannot be sent a file; copy it into its plugin folder");
    }
    RETURN_IF_ERROR(CheckPluginFile(solver_));
    target_.plugin_file = std::exchange(solver_, SolverNameOf(solver_));
    target_.skips_example = true;
    return absl::OkStatus();
  }

  // Whether the first two operands look like "POJ 3126".
  bool HasProblemNumber() const {
    if (!target_.plugin_file.empty()) return false;
    return !operands_.empty() && std::ranges::all_of(solver_, absl::ascii_isalpha) &&
           std::ranges::all_of(operands_[0], absl::ascii_isalnum);
  }

  // A checker writes its report before it asks for its solver. With a problem's number taken for
  // the input, it would write the report over the jury's answers.
  absl::Status TakeCheckersProblem() {
    std::error_code ignored;
    if (std::filesystem::exists(operands_[0], ignored)) return absl::OkStatus();
    const size_t before = operands_.size();
    if (TakeProblemAsSolver() && operands_.size() < before) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(operands_[0]), " is neither a file nor the number of a known problem"));
  }

  // Whether SOLVER, perhaps with the number after it, is a judge's problem. It is then replaced.
  bool TakeProblemAsSolver() {
    if (solver_.empty() || !target_.plugin_file.empty()) return false;
    std::optional<Problem> problem;
    if (HasProblemNumber()) problem = FindProblem(target_, solver_ + operands_[0]);
    if (problem) operands_.erase(operands_.begin());
    if (!problem) problem = FindProblem(target_, solver_);
    if (!problem) return false;
    solver_ = problem->solver;
    if (format_.empty()) format_ = problem->format;
    return true;
  }

  // With the line not understood, any word may be the report, or a file that must not be lost.
  void ReplaceOldReport(const std::vector<std::string>& words, const absl::Status& error) const {
    const std::string text = absl::StrCat("failed: ", Printable(error.message()), "\n");
    const auto report = std::find_if(words.rbegin(), words.rend(), IsTestlibReport);
    if (report == words.rend()) return;
    WriteTestlibReport(*report, xml_report_, kTestlibFailure, text).IgnoreError();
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

  CLI::App& AddCommand(CLI::App& parent, const std::string& name, const std::string& summary,
                       const std::string& examples, std::function<CommandResult()> run) {
    return *parent.add_subcommand(name, summary)
                ->footer("\nExamples:" + examples)
                ->callback([this, run = std::move(run)] { command_ = run; });
  }

  void AddSolver(CLI::App& command) {
    command
        .add_option("SOLVER", solver_,
                    "A name from `puzzle list`, a judge's problem, or a .py or .so file")
        ->required()
        ->type_name("");
  }

  void AddFiles(CLI::App& command) {
    command
        .add_option("--file", held_.files,
                    "A parameter's value is that file's text; - for standard input")
        ->allow_extra_args(false)
        ->type_name("NAME=PATH");
  }

  void AddHeldValues(CLI::App& command) {
    command
        .add_option("--set", held_.values,
                    "A value that is held for every case, and is not in the file")
        ->allow_extra_args(false)
        ->type_name("NAME=VALUE");
  }

  // For a command that reads judge files.
  void AddCases(CLI::App& command) {
    AddFormat(command);
    AddHeldValues(command);
    AddFiles(command);
  }

  CaseOptions Cases() const { return {solver_, format_, held_, Limits()}; }

  void AddPictures(CLI::App& command, const std::string& what) {
    command.add_flag("--show", pictures_.show, "Draw " + what);
    command.add_option("--svg", pictures_.svg, "Write a drawing of " + what)->type_name("FILE");
  }

  void AddLimits(CLI::App& command, const std::string& each) {
    AddDurationOption(command, "--timeout", timeout_, "Time for " + each + ", such as 10s");
    AddMemoryAndThreads(command, each);
  }

  void AddMemoryAndThreads(CLI::App& command, const std::string& each) {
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

  void AddSecurity() {
    const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
      return app_.add_option(name, value, help)->type_name(type)->group("TLS");
    };
    app_.add_flag("--tls", target_.tls.on, "Use TLS; each of the next four implies it")
        ->group("TLS");
    add("--tls-ca", target_.tls.ca, "FILE", "Trust these authorities, not the system's");
    CLI::Option* cert = add("--tls-cert", target_.tls.cert, "FILE", "The client's certificate");
    cert->needs(add("--tls-key", target_.tls.key, "FILE", "Its key")->needs(cert));
    add("--tls-name", target_.tls.name, "NAME", "The name in the daemon's certificate");
    app_.add_flag("--allow-plaintext", target_.allow_plaintext, "Do without TLS beyond loopback")
        ->group("TLS");
  }

  void AddFormat(CLI::App& command) {
    command.add_option("--format", format_, "One that `puzzle describe` lists")->type_name("NAME");
  }

  void AddList() {
    CLI::App& command = AddCommand(app_, "list", "List the solvers", R"(
  puzzle list
  puzzle --server 127.0.0.1:7117 list --json)",
                                   [this] { return List(target_, json_); });
    command.add_flag("--json", json_, "Print an array of objects");
  }

  void AddDescribe() {
    CLI::App& command = AddCommand(app_, "describe", "Show a solver's parameters and formats", R"(
  puzzle describe knight-moves)",
                                   [this] { return Describe(target_, solver_, json_); });
    AddSolver(command);
    command.add_flag("--json", json_, "Print one object");
  }

  void AddArguments(CLI::App& command) {
    AddSolver(command);
    command.add_option("ARGS", operands_, "Values in the parameters' order, then name=value")
        ->type_name("");
    AddFiles(command);
  }

  CLI::App& AddInstance(CLI::App& command, const std::string& each = "the search") {
    AddArguments(command);
    command.add_flag("--json", instance_.json, "Print JSON");
    AddLimits(command, each);
    return command;
  }

  void AddStrategy(CLI::App& command, const std::string& which) {
    command.add_option("--strategy", instance_.strategy, "Force " + which)->type_name("NAME");
  }

  const InstanceOptions& Instance() {
    instance_.solver = solver_;
    instance_.arguments = operands_;
    instance_.held = held_;
    instance_.limits = Limits();
    return instance_;
  }

  void AddSolve() {
    CLI::App& command = AddCommand(app_, "solve", "Find a shortest solution", R"(
  puzzle solve prime-path 1033 8179
  puzzle solve ./jugs.py 3 5 4
  puzzle solve remainder -1 12 10 --json
  puzzle solve knight-moves a1 h8 --count
  puzzle solve knight-moves a1 h8 blocked="b3 d4" --show --svg route.svg
  puzzle solve sokoban --file level=level.xsb metric=pushes)",
                                   [this] {
                                     return pictures_.wanted() ? SolveAndDraw(target_, Instance(),
                                                                              solve_, pictures_)
                                                               : Solve(target_, Instance(), solve_);
                                   });
    AddStrategy(AddInstance(command), "one that `puzzle describe` lists");
    AddCountOption(command, "--max-path", solve_.max_path_steps, 0,
                   "If the path has more steps than this, print only their number");
    AddPictures(command, "the path");
    command.add_flag("--count", solve_.count, "Count the best solutions too");
    command.add_flag("--all", solve_.all, "List every best solution, a line of moves each")
        ->excludes("--show", "--svg");
    AddBestEffort(command)->excludes("--count", "--all");
  }

  CLI::Option* AddBestEffort(CLI::App& command) {
    return command.add_flag(
        "--best-effort", instance_.best_effort,
        "If a limit is reached, give the best solution so far (--timeout defaults to 10s)");
  }

  void AddAnalyze() {
    AddInstance(AddCommand(app_, "analyze", "Give the facts about a level", R"(
  puzzle analyze knight-moves a1 h8
  puzzle analyze rush-hour oBBBoooooDooAAoDoooCCCoooooooooooooo --json)",
                           [this] { return Analyze(target_, Instance()); }),
                "all the searches");
  }

  void AddExplore() {
    AddStrategy(AddInstance(AddCommand(app_, "explore",
                                       "Count the states at each distance from the start", R"(
  puzzle explore pocket-cube
  puzzle explore knight-moves a1 --json)",
                                       [this] { return Explore(target_, Instance()); })),
                "dense-bfs or hashed-bfs");
  }

  void AddReplay() {
    auto options = std::make_shared<ReplayOptions>();
    CLI::App& command = AddCommand(
        app_, "replay", "Answer the cases of online-judge files", R"(
  puzzle replay prime-path cases.in
  puzzle replay knight-moves cases.in --expect cases.ans
  puzzle replay remainder data/secret
  echo 5 17 | puzzle replay catch-that-cow --explain
  puzzle replay word-ladder pairs.txt --file words=dictionary.txt --json)",
        [this, options] {
          options->cases = Cases();
          options->files = operands_;
          options->best_effort = instance_.best_effort;
          const bool has_folder = std::any_of(options->files.begin(), options->files.end(),
                                              [](const std::string& file) {
                                                std::error_code ignored;
                                                return std::filesystem::is_directory(file, ignored);
                                              });
          return has_folder ? ReplayFolders(target_, *options) : Replay(target_, *options);
        });
    AddSolver(command);
    command
        .add_option("FILE", operands_,
                    "Judge input, - for standard input, or a folder of inputs and answers")
        ->type_name("");
    AddCases(command);
    command
        .add_option("--expect", options->expect, "Stop at the first answer in FILE that is wrong")
        ->type_name("FILE");
    command.add_flag("--explain", options->explain, "Show the path behind each answer");
    command.add_flag("--keep-going", options->keep_going, "Print ? for a bad case, and go on");
    command
        .add_flag("--json", options->json, "Print an object a line, in place of the judge's output")
        ->excludes("--expect", "--explain");
    AddBestEffort(command)->excludes("--expect");
    AddLimits(command, "each case");
  }

  void AddHint() {
    CLI::App& command = AddCommand(app_, "hint", "Rank the moves from where a player stands", R"(
  puzzle hint knight-moves a1 h8
  puzzle hint catch-that-cow 5 17 --moves="-1 *2" --json)",
                                   [this] { return Hint(target_, Instance(), moves_, pictures_); });
    AddInstance(command).add_option("--moves", moves_, "The moves so far")->type_name("\"A B\"");
    AddPictures(command, "the state");
    command.add_flag("--best-only", instance_.best_only,
                     "Give the distance and one best move, and rate no other");
    AddBestEffort(command);
  }

  void AddVerify() {
    AddInstance(AddCommand(app_, "verify", "Check a player's moves against par", R"(
  puzzle verify catch-that-cow 5 17 --moves="*2 -1 *2 -1")",
                           [this] { return Verify(target_, Instance(), moves_); }))
        .add_option("--moves", moves_, "The player's moves")
        ->type_name("\"A B\"")
        ->required();
  }

  void AddGenerate() {
    auto options = std::make_shared<GenerateOptions>();
    CLI::App& command = AddCommand(app_, "generate", "Make solvable levels, or test data", R"(
  puzzle generate prime-path --steps 8 --count 3
  puzzle generate rush-hour --steps 20-30 --seed 1
  puzzle generate water-sort --steps 5-34 --count 30 --rising > pack.txt
  puzzle generate knight-moves width=20 height=20 --seed 1
  puzzle generate remainder --format hdu1104 --out data/secret)",
                                   [this, options] {
                                     options->format = format_;
                                     options->pictures = pictures_;
                                     return options->folder.empty()
                                                ? Generate(target_, Instance(), *options)
                                                : GenerateTestData(target_, Instance(), *options);
                                   });
    AddInstance(command, "each level")
        .get_option("ARGS")
        ->description("Parameters to hold fixed, as name=value");
    AddParsedOption(command, "--steps", options->steps, ParseRange,
                    "The number of moves in a level's best solution")
        ->type_name("N|A-B");
    AddParsedOption(command, "--cost", options->cost, ParseRange,
                    "The cost of a level's best solution")
        ->type_name("N|A-B");
    command.add_flag("--unique", options->unique,
                     "Require that a level has exactly one best solution");
    AddCountOption(command, "--count", options->count, 1,
                   "How many levels to make, or with --out, how many cases of each kind");
    command.add_flag("--rising", options->rising, "Spread them evenly over --steps, easiest first")
        ->needs("--steps");
    AddCountOption(command, "--seed", options->seed, 0, "The same seed gives the same instances");
    AddFormat(command);
    AddHeldValues(command);
    AddPictures(command, "the levels");
    CLI::Option* out =
        command
            .add_option("--out", options->folder, "Write boundary, random and hardest cases there")
            ->type_name("DIR")
            ->excludes("--steps", "--cost", "--unique", "--json", "--show", "--svg");
    command.add_flag("--force", options->force, "Let --out overwrite files")->needs(out);
  }

  void AddJudge() {
    auto options = std::make_shared<JudgeOptions>();
    CLI::App& command =
        AddCommand(app_, "judge", "Check somebody's output, and explain its first fault", R"(
  puzzle judge prime-path cases.in my.out
  ./a.out < cases.in | puzzle judge prime-path cases.in -
  puzzle judge prime-path --checker icpc cases.in cases.ans feedback/ < my.out
  puzzle judge prime-path --checker testlib cases.in my.out cases.ans)",
                   [this, options] {
                     options->cases = Cases();
                     options->operands = operands_;
                     options->checker = checker_;
                     options->xml_report = xml_report_;
                     return Judge(target_, *options);
                   });
    AddSolver(command);
    command.add_option("FILES", operands_, "INPUT OUTPUT, or the checker's operands")
        ->type_name("");
    AddCases(command);
    command.add_option("--checker", checker_, "Take that system's operands and exit statuses")
        ->check(CLI::IsMember({"icpc", "testlib"}).description(""))
        ->type_name("icpc|testlib");
    command.add_flag("--json", options->json, "Print one object")->excludes("--checker");
    AddLimits(command, "each case");
  }

  void AddStress() {
    auto options = std::make_shared<StressOptions>();
    CLI::App& command = AddCommand(
        app_, "stress", "Find the smallest case on which a program fails", R"(
  puzzle stress remainder -- ./a.out
  puzzle stress knight-moves --format poj1915 --seed 1 -- python3 knight.py)",
        [this, options] {
          options->cases = Cases();
          options->command = operands_;
          options->command.insert(options->command.end(), program_.begin(), program_.end());
          return Stress(target_, *options);
        });
    AddSolver(command);
    command.add_option("COMMAND", operands_, "After --: the program and its arguments")
        ->type_name("");
    AddCases(command);
    AddCountOption(command, "--seed", options->seed, 0, "The same seed gives the same cases");
    AddCountOption(command, "--count", options->count, 0,
                   "How many cases of each kind to try; by default, as many as take a few seconds");
    command.add_option("--out", options->folder, "Save a failure there, not in this folder")
        ->type_name("DIR");
    AddDurationOption(command, "--timeout", options->timeout, "Time for one run of the program");
    AddMemoryAndThreads(command, "each of our own answers");
  }

  void AddServing(CLI::App& command, WebOptions& options) {
    command.add_option("--listen", options.listen, "Where to listen; port 0 picks a free one")
        ->type_name("HOST:PORT")
        ->capture_default_str();
    command
        .add_option("--allow-origin", options.origins,
                    "Let that site's pages call; may be repeated")
        ->allow_extra_args(false)
        ->type_name("URL");
    const auto add_file = [&](const char* name, std::string& path, const char* help) {
      return command.add_option(name, path, help)->type_name("FILE");
    };
    CLI::Option* cert =
        add_file("--https-cert", options.cert, "Serve HTTPS, with this certificate");
    cert->needs(add_file("--https-key", options.key, "Its key")->needs(cert));
    add_file("--https-ca", options.ca, "Require of clients a certificate from these authorities")
        ->needs(cert);
    AddCountOption(command, "--max-connections", options.max_connections, 1,
                   "The most open at once; 10000 by default, or 1500 with HTTPS");
    AddDurationOption(command, "--max-client-wait", options.max_client_wait,
                      "Time for a client to send a request, or to take a message");
    AddDurationOption(command, "--grace", options.grace, "Time for calls to finish after SIGTERM");
    command.add_option("--metrics", options.metrics, "Serve Prometheus metrics there, at /metrics")
        ->type_name("HOST:PORT");
  }

  void AddWeb() {
    auto options = std::make_shared<WebOptions>();
    options->listen = "127.0.0.1:7118";
    AddServing(AddCommand(app_, "web", "Serve the page, and the solvers over HTTP", R"(
  puzzle web
  puzzle --server 127.0.0.1:7117 web --allow-origin https://games.example)",
                          [this, options] { return Web(target_, *options); }),
               *options);
  }

  void AddLevels(CLI::App& command, std::string& path) {
    command.add_option("--levels", path, "A pack of levels, in any of the solver's formats")
        ->type_name("FILE");
    AddFormat(command);
    command.get_option("--format")->needs("--levels");
  }

  void AddPlay() {
    auto options = std::make_shared<WebOptions>();
    auto pack = std::make_shared<PackOptions>();
    CLI::App& command = AddCommand(app_, "play", "Play a puzzle in a browser", R"(
  puzzle play rush-hour
  puzzle play sokoban --file level=level.xsb
  puzzle play sokoban --levels collection.sok metric=pushes
  puzzle play ./maze.py)",
                                   [this, options, pack] {
                                     pack->format = format_;
                                     return Play(target_, *options, Instance(), *pack);
                                   });
    AddArguments(command);
    AddLevels(command, pack->path);
    AddServing(command, *options);
  }

  void AddExport() {
    auto options = std::make_shared<ExportOptions>();
    CLI::App& command = AddCommand(app_, "export", "Write a game that needs no server", R"(
  puzzle export rush-hour --out site
  puzzle export maze/plugin.cc --levels mazes.txt --out site)",
                                   [this, options] {
                                     options->format = format_;
                                     options->held = held_.values;
                                     options->limits = Limits();
                                     return Export(*options);
                                   });
    command.add_option("SOLVER", options->rules, "A bundled solver, or the .cc file of your own")
        ->required()
        ->type_name("");
    command.add_option("--out", options->folder, "The folder to write")
        ->required()
        ->type_name("DIR");
    AddLevels(command, options->levels);
    AddHeldValues(command);
    AddDurationOption(command, "--timeout", timeout_, "Time for each level's par; 10s by default");
    for (const char* flag : {"--set", "--timeout"}) command.get_option(flag)->needs("--levels");
  }

  void AddPlugin() {
    CLI::App& plugin = *app_.add_subcommand("plugin", "Write, test and manage plugins");
    plugin.footer("")->require_subcommand(0, 1);
    AddCommand(plugin, "new", "Write a working puzzle, in Python or in C++", R"(
  puzzle plugin new jugs.py
  puzzle plugin new maze)",
               [this] { return NewPlugin(path_); })
        .add_option("PATH", path_, "NAME.py, or the folder NAME for a project in C++")
        ->required()
        ->type_name("");
    AddCommand(plugin, "test", "Check that a plugin keeps the contract", R"(
  puzzle plugin test jugs.py
  puzzle plugin test maze/build/maze.so)",
               [this] { return TestPlugin(target_, path_); })
        .add_option("FILE", path_, "The plugin, NAME.py or NAME.so")
        ->required()
        ->type_name("");
    AddCommand(plugin, "status", "Show what became of each plugin file", R"(
  puzzle --server 127.0.0.1:7117 plugin status)",
               [this] { return ShowPlugins(target_, /*reload=*/false, json_); })
        .add_flag("--json", json_, "Print an array of objects");
    AddCommand(plugin, "reload", "Load changed plugins now, and wait for the result", R"(
  cp maze.so plugins/ && puzzle --server 127.0.0.1:7117 plugin reload)",
               [this] { return ShowPlugins(target_, /*reload=*/true, json_); })
        .add_flag("--json", json_, "Print an array of objects");
  }

  CLI::App app_{"Finds provably shortest solutions to puzzles.", "puzzle"};
  std::function<CommandResult()> command_;
  Target target_;
  InstanceOptions instance_;
  SolveOptions solve_;
  HeldOptions held_;
  PictureOptions pictures_;
  std::string solver_;
  std::string format_;
  std::string path_;
  std::string moves_;
  std::string checker_;
  std::vector<std::string> operands_;  // After SOLVER.
  std::vector<std::string> program_;
  bool json_ = false;
  bool xml_report_ = false;
  Duration timeout_{};
  uint64_t max_memory_ = 0;
  uint32_t threads_ = 0;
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
