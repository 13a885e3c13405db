#include "daemon/flags.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <vector>

#include "common/installation.h"
#include "common/private_daemon.h"
#include "common/program.h"
#include "common/unit_flags.h"

namespace puzzled::daemon {
namespace {

constexpr int kBadUsage = 2;
constexpr uint32_t kMostThreads = 1024;

constexpr char kExamples[] = R"(
Examples:
  puzzled
  puzzled --listen unix:/tmp/puzzled.sock --plugin-dir ./plugins
  puzzle --server 127.0.0.1:7117 list)";

std::string DefaultCacheFolder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && cache[0] == '/') return absl::StrCat(cache, "/puzzled");
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? absl::StrCat(home, "/.cache/puzzled") : "";
}

void AddLimits(CLI::App& app, Flags& flags) {
  Ceilings& ceilings = flags.ceilings;
  Admission::Options& admission = flags.pool.admission;
  app.option_defaults()->group("Limits");
  AddDurationOption(app, "--timeout", ceilings.time, "Time for one search");
  AddSizeOption(app, "--max-memory", ceilings.memory, "Memory for one search");
  AddCountOption(app, "--threads", ceilings.threads, 1, "Threads for all searches together");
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
  flags.ceilings.threads = kMostThreads;
  flags.ceilings.path_steps = std::numeric_limits<uint64_t>::max();
  flags.ceilings.client_wait = kLongestDuration;
  flags.ceilings.transient = true;
}

}  // namespace

std::variant<Flags, int> ParseFlags(int argc, char** argv) {
  Flags flags;
  flags.pool.program = WorkerProgram();
  flags.pool.admission.max_calls = std::max(flags.pool.admission.max_calls, 2 * UsableCores());
  flags.ceilings.threads = UsableCores();
  flags.ceilings.cache_folder = DefaultCacheFolder();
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
  flags.catalog.probe = {.time = flags.ceilings.load_time,
                         .load_time = flags.ceilings.load_time,
                         .cache_folder = flags.ceilings.cache_folder,
                         .transient = true};  // A build that is refused loses its worker.
  if (flags.is_private) LiftCeilings(flags);
  flags.pool.admission.threads = flags.ceilings.threads;
  return flags;
}

}  // namespace puzzled::daemon
