#include <memory>

#include "client/cli/command_groups.h"

namespace puzzled::client {
namespace {

void AddStrategy(CLI::App& command, SharedFlags& flags, const std::string& which) {
  command.add_option("--strategy", flags.instance.strategy, "Force " + which)->type_name("NAME");
}

void AddList(CLI::App& app, SharedFlags& flags) {
  CLI::App& command = flags.AddCommand(app, "list", "List the solvers", R"(
  puzzle list
  puzzle --server 127.0.0.1:7117 list --json)",
                                       [&flags] { return List(flags.target, flags.json); });
  command.add_flag("--json", flags.json, "Print an array of objects");
}

void AddDescribe(CLI::App& app, SharedFlags& flags) {
  CLI::App& command =
      flags.AddCommand(app, "describe", "Show a solver's parameters and formats", R"(
  puzzle describe knight-moves)",
                       [&flags] { return Describe(flags.target, flags.solver, flags.json); });
  flags.AddSolver(command);
  command.add_flag("--json", flags.json, "Print one object");
}

void AddSolve(CLI::App& app, SharedFlags& flags) {
  auto options = std::make_shared<SolveOptions>();
  CLI::App& command =
      flags.AddCommand(app, "solve", "Find a shortest solution", R"(
  puzzle solve prime-path 1033 8179
  puzzle solve ./jugs.py 3 5 4
  puzzle solve remainder -1 12 10 --json
  puzzle solve knight-moves a1 h8 --count
  puzzle solve knight-moves a1 h8 blocked="b3 d4" --show --svg route.svg
  puzzle solve sokoban --file level=level.xsb metric=pushes)",
                       [&flags, options] {
                         const InstanceOptions& instance = flags.Instance();
                         if (!flags.pictures.wanted()) {
                           return Solve(flags.target, instance, *options);
                         }
                         return SolveAndDraw(flags.target, instance, *options, flags.pictures);
                       });
  flags.AddInstance(command);
  AddStrategy(command, flags, "one that `puzzle describe` lists");
  AddCountOption(command, "--max-path", options->max_path_steps, 0,
                 "If the path has more steps than this, print only their number");
  flags.AddPictures(command, "the path");
  command.add_flag("--count", options->count, "Count the best solutions too");
  command.add_flag("--all", options->all, "List every best solution, a line of moves each")
      ->excludes("--show", "--svg");
  command.add_flag("--brief", options->brief, "Print the moves on one line, and no states")
      ->excludes("--all", "--json");
  flags.AddBestEffort(command)->excludes("--count", "--all");
}

void AddExplore(CLI::App& app, SharedFlags& flags) {
  CLI::App& command =
      flags.AddCommand(app, "explore", "Count the states at each distance from the start", R"(
  puzzle explore pocket-cube
  puzzle explore knight-moves a1 --json)",
                       [&flags] { return Explore(flags.target, flags.Instance()); });
  flags.AddInstance(command);
  AddStrategy(command, flags, "dense-bfs or hashed-bfs");
}

void AddAnalyze(CLI::App& app, SharedFlags& flags) {
  CLI::App& command =
      flags.AddCommand(app, "analyze", "Give the facts about a level", R"(
  puzzle analyze knight-moves a1 h8
  puzzle analyze rush-hour oBBBoooooDooAAoDoooCCCoooooooooooooo --json)",
                       [&flags] { return Analyze(flags.target, flags.Instance()); });
  flags.AddInstance(command, "all the searches");
}

void AddHint(CLI::App& app, SharedFlags& flags) {
  CLI::App& command = flags.AddCommand(
      app, "hint", "Rank the moves from where a player stands", R"(
  puzzle hint knight-moves a1 h8
  puzzle hint catch-that-cow 5 17 --moves="-1 *2" --json)",
      [&flags] { return Hint(flags.target, flags.Instance(), flags.moves, flags.pictures); });
  flags.AddInstance(command)
      .add_option("--moves", flags.moves, "The moves so far")
      ->type_name("\"A B\"");
  flags.AddPictures(command, "the state");
  command.add_flag("--best-only", flags.instance.best_only,
                   "Give the distance and one best move, and rate no other");
  flags.AddBestEffort(command);
}

void AddVerify(CLI::App& app, SharedFlags& flags) {
  CLI::App& command =
      flags.AddCommand(app, "verify", "Check a player's moves against par", R"(
  puzzle verify catch-that-cow 5 17 --moves="*2 -1 *2 -1")",
                       [&flags] { return Verify(flags.target, flags.Instance(), flags.moves); });
  flags.AddInstance(command)
      .add_option("--moves", flags.moves, "The player's moves")
      ->type_name("\"A B\"")
      ->required();
}

void AddGenerate(CLI::App& app, SharedFlags& flags) {
  auto options = std::make_shared<GenerateOptions>();
  CLI::App& command = flags.AddCommand(
      app, "generate", "Make solvable levels, or test data", R"(
  puzzle generate prime-path --steps 8 --count 3
  puzzle generate rush-hour --steps 20-30 --seed 1
  puzzle generate water-sort --steps 5-34 --count 30 --rising > pack.txt
  puzzle generate knight-moves width=20 height=20 --seed 1
  puzzle generate remainder --format hdu1104 --out data/secret)",
      [&flags, options] {
        options->format = flags.format;
        options->pictures = flags.pictures;
        return options->folder.empty() ? Generate(flags.target, flags.Instance(), *options)
                                       : GenerateTestData(flags.target, flags.Instance(), *options);
      });
  flags.AddInstance(command, "each level")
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
  command.add_flag("--rising", options->rising,
                   "Spread them evenly over --cost or --steps, easiest first");
  AddCountOption(command, "--seed", options->seed, 0, "The same seed gives the same instances");
  flags.AddFormat(command);
  flags.AddHeldValues(command);
  flags.AddPictures(command, "the levels");
  CLI::Option* out =
      command
          .add_option("--out", options->folder, "Write boundary, random and hardest cases there")
          ->type_name("DIR")
          ->excludes("--steps", "--cost", "--unique", "--rising", "--json", "--show", "--svg");
  command.add_flag("--force", options->force, "Let --out overwrite files")->needs(out);
}

}  // namespace

void AddSolvingCommands(CLI::App& app, SharedFlags& flags) {
  AddList(app, flags);
  AddDescribe(app, flags);
  AddSolve(app, flags);
  AddExplore(app, flags);
  AddAnalyze(app, flags);
  AddHint(app, flags);
  AddVerify(app, flags);
  AddGenerate(app, flags);
}

}  // namespace puzzled::client
