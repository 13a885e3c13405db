#include <memory>

#include "client/cli/command_groups.h"
#include "client/web/web.h"

namespace puzzled::client {
namespace {

void AddServing(CLI::App& command, WebOptions& options) {
  command.add_option("--listen", options.listen, "Where to listen; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command
      .add_option("--allow-origin", options.origins, "Let that site's pages call; may be repeated")
      ->allow_extra_args(false)
      ->type_name("URL");
  const auto add_file = [&](const char* name, std::string& path, const char* help) {
    return command.add_option(name, path, help)->type_name("FILE");
  };
  CLI::Option* cert = add_file("--https-cert", options.cert, "Serve HTTPS, with this certificate");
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

void AddLevels(CLI::App& command, SharedFlags& flags, std::string& path) {
  command.add_option("--levels", path, "A pack of levels, in any of the solver's formats")
      ->type_name("FILE");
  flags.AddFormat(command);
  command.get_option("--format")->needs("--levels");
}

void AddWeb(CLI::App& app, SharedFlags& flags) {
  auto options = std::make_shared<WebOptions>();
  options->listen = "127.0.0.1:7118";
  CLI::App& command = flags.AddCommand(app, "web", "Serve the page, and the solvers over HTTP", R"(
  puzzle web
  puzzle --server 127.0.0.1:7117 web --allow-origin https://games.example)",
                                       [&flags, options] { return Web(flags.target, *options); });
  AddServing(command, *options);
}

void AddPlay(CLI::App& app, SharedFlags& flags) {
  auto options = std::make_shared<WebOptions>();
  auto pack = std::make_shared<PackOptions>();
  CLI::App& command =
      flags.AddCommand(app, "play", "Play a puzzle in a browser", R"(
  puzzle play rush-hour
  puzzle play sokoban --file level=level.xsb
  puzzle play sokoban --levels collection.sok metric=pushes
  puzzle play ./maze.py)",
                       [&flags, options, pack] {
                         pack->format = flags.format;
                         return Play(flags.target, *options, flags.Instance(), *pack);
                       });
  flags.AddArguments(command);
  AddLevels(command, flags, pack->path);
  AddServing(command, *options);
}

void AddExport(CLI::App& app, SharedFlags& flags) {
  auto options = std::make_shared<ExportOptions>();
  CLI::App& command = flags.AddCommand(app, "export", "Write a game that needs no server", R"(
  puzzle export rush-hour --out site
  puzzle export maze/plugin.cc --levels mazes.txt --out site)",
                                       [&flags, options] {
                                         options->format = flags.format;
                                         options->held = flags.held.values;
                                         options->limits = flags.Limits();
                                         return Export(*options);
                                       });
  command.add_option("SOLVER", options->rules, "A bundled solver, or the .cc file of your own")
      ->required()
      ->type_name("");
  command.add_option("--out", options->folder, "The folder to write")->required()->type_name("DIR");
  AddLevels(command, flags, options->levels);
  flags.AddHeldValues(command);
  AddDurationOption(command, "--timeout", flags.timeout,
                    "Time for each level's par; 10s by default");
  for (const char* flag : {"--set", "--timeout"}) command.get_option(flag)->needs("--levels");
}

}  // namespace

void AddGameCommands(CLI::App& app, SharedFlags& flags) {
  AddWeb(app, flags);
  AddPlay(app, flags);
  AddExport(app, flags);
}

}  // namespace puzzled::client
