#include <algorithm>
#include <filesystem>
#include <memory>

#include "client/cli/command_groups.h"

namespace puzzled::client {
namespace {

void AddReplay(CLI::App& app, SharedFlags& flags) {
  auto options = std::make_shared<ReplayOptions>();
  CLI::App& command = flags.AddCommand(
      app, "replay", "Answer the cases of online-judge files", R"(
  puzzle replay prime-path cases.in
  puzzle replay knight-moves cases.in --expect cases.ans
  puzzle replay remainder data/secret
  echo 5 17 | puzzle replay catch-that-cow --explain
  puzzle replay word-ladder pairs.txt --file words=dictionary.txt --json)",
      [&flags, options] {
        options->cases = flags.Cases();
        options->files = flags.operands;
        options->best_effort = flags.instance.best_effort;
        const bool has_folder =
            std::any_of(options->files.begin(), options->files.end(), [](const std::string& file) {
              std::error_code ignored;
              return std::filesystem::is_directory(file, ignored);
            });
        return has_folder ? ReplayFolders(flags.target, *options) : Replay(flags.target, *options);
      });
  flags.AddSolver(command);
  command
      .add_option("FILE", flags.operands,
                  "Judge input, - for standard input, or a folder of inputs and answers")
      ->type_name("");
  flags.AddCases(command);
  command.add_option("--expect", options->expect, "Stop at the first answer in FILE that is wrong")
      ->type_name("FILE");
  command.add_flag("--explain", options->explain, "Show the path behind each answer");
  command.add_flag("--keep-going", options->keep_going, "Print ? for a bad case, and go on");
  command
      .add_flag("--json", options->json, "Print an object a line, in place of the judge's output")
      ->excludes("--expect", "--explain");
  flags.AddBestEffort(command)->excludes("--expect");
  flags.AddLimits(command, "each case");
}

void AddJudge(CLI::App& app, SharedFlags& flags) {
  auto options = std::make_shared<JudgeOptions>();
  CLI::App& command =
      flags.AddCommand(app, "judge", "Check somebody's output, and explain its first fault", R"(
  puzzle judge prime-path cases.in my.out
  ./a.out < cases.in | puzzle judge prime-path cases.in -
  puzzle judge prime-path --checker icpc cases.in cases.ans feedback/ < my.out
  puzzle judge prime-path --checker testlib cases.in my.out cases.ans)",
                       [&flags, options] {
                         options->cases = flags.Cases();
                         options->operands = flags.operands;
                         options->checker = flags.checker;
                         options->xml_report = flags.xml_report;
                         return Judge(flags.target, *options);
                       });
  flags.AddSolver(command);
  command.add_option("FILES", flags.operands, "INPUT OUTPUT, or the checker's operands")
      ->type_name("");
  flags.AddCases(command);
  command.add_option("--checker", flags.checker, "Take that system's operands and exit statuses")
      ->check(CLI::IsMember({"icpc", "testlib"}).description(""))
      ->type_name("icpc|testlib");
  command.add_flag("--json", options->json, "Print one object")->excludes("--checker");
  flags.AddLimits(command, "each case");
}

void AddStress(CLI::App& app, SharedFlags& flags) {
  auto options = std::make_shared<StressOptions>();
  CLI::App& command = flags.AddCommand(
      app, "stress", "Find the smallest case on which a program fails", R"(
  puzzle stress remainder -- ./a.out
  puzzle stress knight-moves --format poj1915 --seed 1 -- python3 knight.py)",
      [&flags, options] {
        options->cases = flags.Cases();
        options->command = flags.operands;
        options->command.insert(options->command.end(), flags.program.begin(), flags.program.end());
        return Stress(flags.target, *options);
      });
  flags.AddSolver(command);
  command.add_option("COMMAND", flags.operands, "After --: the program and its arguments")
      ->type_name("");
  flags.AddCases(command);
  AddCountOption(command, "--seed", options->seed, 0, "The same seed gives the same cases");
  AddCountOption(command, "--count", options->count, 0,
                 "How many cases of each kind to try; by default, as many as take a few seconds");
  command.add_option("--out", options->folder, "Save a failure there, not in this folder")
      ->type_name("DIR");
  AddDurationOption(command, "--timeout", options->timeout, "Time for one run of the program");
  flags.AddMemoryAndThreads(command, "each of our own answers");
}

}  // namespace

void AddContestCommands(CLI::App& app, SharedFlags& flags) {
  AddReplay(app, flags);
  AddJudge(app, flags);
  AddStress(app, flags);
}

}  // namespace puzzled::client
