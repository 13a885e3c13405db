#include "daemon/flags.h"

#include <sched.h>

#include <algorithm>
#include <limits>
#include <vector>

#include "common/installation.h"
#include "common/private_daemon.h"
#include "common/unit_flags.h"

namespace puzzled::daemon {
namespace {

constexpr int kBadUsage = 2;

constexpr char kExamples[] = R"(
Examples:
  puzzled
  puzzled --listen unix:/tmp/puzzled.sock --plugin-dir ./plugins
  puzzle --server 127.0.0.1:7117 list)";

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void AddLimits(CLI::App& app, Flags& flags) {
  Ceilings& ceilings = flags.ceilings;
  Admission::Options& admission = flags.pool.admission;
  app.option_defaults()->group("Limits");
  AddDurationOption(app, "--timeout", ceilings.time, "Time for one search");
  AddSizeOption(app, "--max-memory", ceilings.memory, "Memory for one search");
  AddCountOption(app, "--threads", ceilings.threads, 1, "Threads for searching");
  AddCountOption(app, "--max-path", ceilings.path_steps, 0, "Steps in a path that is sent");
  AddCountOption(app, "--max-calls", admission.max_calls, 1, "Calls that run at once");
  AddCountOption(app, "--max-queue", admission.max_queue, 0, "Calls that wait, for each solver");
  AddDurationOption(app, "--max-queue-wait", admission.max_wait, "Time that a call waits to run");
  AddDurationOption(app, "--max-client-wait", ceilings.client_wait,
                    "Time that a worker waits for its client to read or write");
  AddDurationOption(app, "--max-load-time", ceilings.load_time,
                    "Time for a plugin to load, and to answer its example");
  AddDurationOption(app, "--max-idle-time", flags.pool.idle_time,
                    "Time that an idle worker is kept");
  AddDurationOption(app, "--grace", flags.grace, "Time for calls to finish after SIGTERM");
}

// The client's own flags are the only ceilings of a private daemon.
void LiftCeilings(Flags& flags) {
  flags.ceilings.time = kLongestDuration;
  flags.ceilings.memory = uint64_t{1} << 62;
  flags.ceilings.threads = std::numeric_limits<uint32_t>::max();
  flags.ceilings.path_steps = std::numeric_limits<uint64_t>::max();
  flags.ceilings.client_wait = kLongestDuration;
}

}  // namespace

std::variant<Flags, int> ParseFlags(int argc, char** argv) {
  Flags flags;
  flags.pool.program = WorkerProgram();
  flags.pool.admission.max_calls = std::max(flags.pool.admission.max_calls, 2 * UsableCores());
  flags.ceilings.threads = UsableCores();
  std::vector<std::string> folders;
  std::string only;

  CLI::App app("Serves puzzle solvers over gRPC.", "puzzled");
  app.footer(kExamples);
  app.set_version_flag("--version", "puzzled " PUZZLED_VERSION);
  app.add_option("--listen", flags.listen, "Where to listen; port 0 picks a free one")
      ->type_name("HOST:PORT|unix:PATH")
      ->capture_default_str();
  app.add_option("--plugin-dir", folders,
                 "Serve the plugins in DIR, not the bundled ones; repeat it, and earlier ones win")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory.description(""))
      ->type_name("DIR");
  app.add_flag(kPrivateFlag, flags.is_private)->group("");
  const CLI::Option* only_option = app.add_option(kOnlySolverFlag, only)->group("");
  AddLimits(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }

  flags.catalog.folders.assign(folders.begin(), folders.end());
  if (folders.empty()) flags.catalog.folders.push_back(BundledPluginFolder());
  if (only_option->count() > 0) flags.catalog.only = only;
  flags.catalog.probe_time = flags.ceilings.load_time;
  if (flags.is_private) LiftCeilings(flags);
  return flags;
}

}  // namespace puzzled::daemon
