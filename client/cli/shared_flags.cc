#include "client/cli/shared_flags.h"

#include <utility>

#include "common/private_daemon.h"

namespace puzzled::client {
namespace {

void AddTlsFlags(CLI::App& app, Target& target) {
  const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
    return app.add_option(name, value, help)->type_name(type)->group("TLS");
  };
  app.add_flag("--tls", target.tls.on, "Use TLS; each of the next four implies it")->group("TLS");
  add("--tls-ca", target.tls.ca, "FILE", "Trust these authorities, not the system's");
  CLI::Option* cert = add("--tls-cert", target.tls.cert, "FILE", "The client's certificate");
  cert->needs(add("--tls-key", target.tls.key, "FILE", "Its key")->needs(cert));
  add("--tls-name", target.tls.name, "NAME", "The name in the daemon's certificate");
  app.add_flag("--allow-plaintext", target.allow_plaintext, "Do without TLS beyond loopback")
      ->group("TLS");
}

}  // namespace

CLI::App& SharedFlags::AddCommand(CLI::App& parent, const std::string& name,
                                  const std::string& summary, const std::string& examples,
                                  std::function<CommandResult()> run) {
  return *parent.add_subcommand(name, summary)
              ->footer("\nExamples:" + examples)
              ->callback([this, run = std::move(run)] { chosen = run; });
}

void SharedFlags::AddTarget(CLI::App& app) {
  CLI::Option* server = app.add_option("--server", target.server,
                                       "A running daemon, or replicas (or set PUZZLED_SERVER)")
                            ->type_name("HOST:PORT|unix:PATH[,...]");
  app.add_option("--plugin-dir", target.plugin_folders,
                 "Plugins for the private daemon, in place of the bundled ones; may be repeated")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory.description(""))
      ->type_name("DIR")
      ->excludes(server);
  CLI::Option* sandbox =
      app.add_flag(kSandboxFlag, target.sandbox,
                   "Give the private daemon's plugins no network, files or other programs")
          ->excludes(server);
  app.add_flag(kNoSandboxFlag, target.declines_sandbox,
               "Do without that even where web or play listens beyond loopback")
      ->excludes(server, sandbox);
  AddSizeOption(app, kTableMemoryFlag, target.max_table_memory,
                "Memory for all the private daemon's shared tables")
      ->excludes(server);
  AddTlsFlags(app, target);
}

void SharedFlags::AddSolver(CLI::App& command) {
  command
      .add_option("SOLVER", solver,
                  "A name from `puzzle list`, a judge's problem, or a .py or .so file")
      ->required()
      ->type_name("");
}

void SharedFlags::AddFiles(CLI::App& command) {
  command
      .add_option("--file", held.files,
                  "A parameter's value is that file's text; - for standard input")
      ->allow_extra_args(false)
      ->type_name("NAME=PATH");
}

void SharedFlags::AddHeldValues(CLI::App& command) {
  command
      .add_option("--set", held.values,
                  "A value that is held for every case, and is not in the file")
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
}

void SharedFlags::AddFormat(CLI::App& command) {
  command.add_option("--format", format, "One that `puzzle describe` lists")->type_name("NAME");
}

CLI::Option* SharedFlags::AddBestEffort(CLI::App& command) {
  return command.add_flag(
      "--best-effort", instance.best_effort,
      "If a limit is reached, give the best solution so far (--timeout defaults to 10s)");
}

void SharedFlags::AddPictures(CLI::App& command, const std::string& what) {
  command.add_flag("--show", pictures.show, "Draw " + what);
  command.add_option("--svg", pictures.svg, "Write a drawing of " + what)->type_name("FILE");
}

void SharedFlags::AddMemoryAndThreads(CLI::App& command, const std::string& each) {
  AddSizeOption(command, "--max-memory", max_memory, "Memory for " + each + ", such as 512M");
  AddCountOption(command, "--threads", threads, 1, "The most threads to use");
}

void SharedFlags::AddLimits(CLI::App& command, const std::string& each) {
  AddDurationOption(command, "--timeout", timeout, "Time for " + each + ", such as 10s");
  AddMemoryAndThreads(command, each);
}

void SharedFlags::AddArguments(CLI::App& command) {
  AddSolver(command);
  command.add_option("ARGS", operands, "Values in the parameters' order, then name=value")
      ->type_name("");
  AddFiles(command);
}

CLI::App& SharedFlags::AddInstance(CLI::App& command, const std::string& each) {
  AddArguments(command);
  command.add_flag("--json", instance.json, "Print JSON");
  AddLimits(command, each);
  return command;
}

void SharedFlags::AddCases(CLI::App& command) {
  AddFormat(command);
  AddHeldValues(command);
  AddFiles(command);
}

v1::Limits SharedFlags::Limits() const {
  v1::Limits limits;
  *limits.mutable_timeout() = ToProto(timeout);
  limits.set_max_memory_bytes(max_memory);
  limits.set_threads(threads);
  return limits;
}

CaseOptions SharedFlags::Cases() const { return {solver, format, held, Limits()}; }

const InstanceOptions& SharedFlags::Instance() {
  instance.solver = solver;
  instance.arguments = operands;
  instance.held = held;
  instance.limits = Limits();
  return instance;
}

}  // namespace puzzled::client
