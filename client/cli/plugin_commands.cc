#include <memory>

#include "client/cli/command_groups.h"

namespace puzzled::client {

void AddPluginCommands(CLI::App& app, SharedFlags& flags) {
  auto path = std::make_shared<std::string>();
  CLI::App& plugin = *app.add_subcommand("plugin", "Write, test and manage plugins");
  plugin.footer("")->require_subcommand(0, 1);
  CLI::App& start =
      flags.AddCommand(plugin, "new", "Write a working puzzle, in Python or in C++", R"(
  puzzle plugin new jugs.py
  puzzle plugin new maze)",
                       [path] { return NewPlugin(*path); });
  start.add_option("PATH", *path, "NAME.py, or the folder NAME for a project in C++")
      ->required()
      ->type_name("");
  CLI::App& test = flags.AddCommand(plugin, "test", "Check that a plugin keeps the contract", R"(
  puzzle plugin test jugs.py
  puzzle plugin test maze/build/maze.so)",
                                    [&flags, path] { return TestPlugin(flags.target, *path); });
  test.add_option("FILE", *path, "The plugin, NAME.py or NAME.so")->required()->type_name("");
  CLI::App& status = flags.AddCommand(
      plugin, "status", "Show what became of each plugin file", R"(
  puzzle --server 127.0.0.1:7117 plugin status)",
      [&flags] { return ShowPlugins(flags.target, /*reload=*/false, flags.json); });
  status.add_flag("--json", flags.json, "Print an array of objects");
  CLI::App& reload =
      flags.AddCommand(plugin, "reload", "Load changed plugins now, and wait for the result", R"(
  cp maze.so plugins/ && puzzle --server 127.0.0.1:7117 plugin reload)",
                       [&flags] { return ShowPlugins(flags.target, /*reload=*/true, flags.json); });
  reload.add_flag("--json", flags.json, "Print an array of objects");
}

}  // namespace puzzled::client
