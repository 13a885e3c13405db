#include "daemon/flags.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <vector>

#include "common/http/metrics_page.h"
#include "common/installation.h"
#include "common/machine.h"
#include "common/private_daemon.h"
#include "common/status_macros.h"
#include "common/unit_flags.h"
#include "daemon/catalog/snapshot.h"
#include "daemon/worker/frames.h"

namespace puzzled::daemon {
namespace {

constexpr uint32_t kMaxThreads = 1024;
constexpr int kMaxCalls = 4096;

// A request is serialized again for the worker, and may grow on the way.
constexpr uint64_t kMaxRequestBytes = FrameReader::kMaxRequestBytes / 2;

constexpr char kExamples[] = R"(
Examples:
  puzzled
  puzzled --listen unix:/tmp/puzzled.sock --plugin-dir ./plugins
  puzzled --listen 0.0.0.0:7117 --tls-cert server.pem --tls-key server.key --tls-ca clients.pem
  puzzle --server 127.0.0.1:7117 list)";

std::string DefaultCacheFolder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && cache[0] == '/') return absl::StrCat(cache, "/puzzled");
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? absl::StrCat(home, "/.cache/puzzled") : "";
}

// In a container, the searches together get half of its memory and the tables a quarter. Most of
// the rest is for the requests that are arriving or waiting.
void FitDefaultsToMachine(Flags& flags) {
  Admission::Options& admission = flags.pool.admission;
  admission.max_calls = std::max(admission.max_calls, 2 * UsableCores());
  flags.ceilings.threads = UsableCores();
  const std::optional<uint64_t> quota = OwnQuotas().memory;
  if (!quota) return;
  flags.ceilings.memory = std::min(flags.ceilings.memory, *quota / 2 / admission.max_calls);
  flags.ceilings.request_size =
      std::clamp(*quota / 1024, uint64_t{1} << 20, flags.ceilings.request_size);
  flags.pool.tables.max_memory = std::min(flags.pool.tables.max_memory, *quota / 4);
  flags.server.buffer_memory = std::min(flags.server.buffer_memory, *quota / 8);
  admission.max_queue_bytes = std::min(admission.max_queue_bytes, *quota / 16);
}

void AddLimits(CLI::App& app, Flags& flags) {
  Ceilings& ceilings = flags.ceilings;
  Admission::Options& admission = flags.pool.admission;
  app.option_defaults()->group("Limits");
  AddDurationOption(app, "--timeout", ceilings.time, "Time for one search");
  AddSizeOption(app, "--max-memory", ceilings.memory, "Memory for one search");
  AddSizeOption(app, kTableMemoryFlag, flags.pool.tables.max_memory,
                "Memory for all shared tables together");
  AddCountOption(app, "--threads", ceilings.threads, 1, "Threads for all searches together");
  AddCountOption(app, "--max-path", ceilings.path_steps, 0, "Steps in a path that is sent");
  AddSizeOption(app, "--max-request-size", ceilings.request_size,
                "One message of a request; at most 32M");
  AddCountOption(app, "--max-connections", flags.server.max_connections, 1,
                 "Connections that are open at once");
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
  flags.ceilings.time = kMaxDuration;
  flags.ceilings.memory = uint64_t{1} << 62;
  flags.ceilings.threads = kMaxThreads;
  flags.ceilings.usual_memory = UsableMemory() / 2;  // Half keeps the machine from swapping.
  flags.ceilings.usual_threads = UsableCores();
  flags.pool.worker.max_output = std::numeric_limits<size_t>::max();
  flags.ceilings.path_steps = std::numeric_limits<uint64_t>::max();
  flags.ceilings.client_wait = kMaxDuration;
  flags.ceilings.ends_with_call = true;
  flags.pool.lowers_long_calls = false;
}

// Gives each part the flags that it shares with others.
void SpreadFlags(Flags& flags) {
  const Ceilings& ceilings = flags.ceilings;
  WorkerPool::Options& pool = flags.pool;
  pool.worker.max_memory = ceilings.memory;
  pool.worker.max_threads = ceilings.threads;
  pool.admission.threads = ceilings.threads;
  pool.tables.threads = ceilings.threads;
  pool.tables.idle_time = pool.idle_time;
  pool.tables.cache_folder = DefaultCacheFolder();
  // A probe ends with its call, since a build that is refused loses its worker.
  flags.catalog.probe.ceilings = {
      .time = ceilings.load_time, .load_time = ceilings.load_time, .ends_with_call = true};
}

// The flags that are checked together, as they were typed.
struct NetworkFlags {
  std::string listen = "127.0.0.1:7117", metrics;
  std::string ca, cert, key;
  bool allow_plaintext = false;
};

void AddNetworkFlags(CLI::App& app, NetworkFlags& network) {
  app.add_option("--listen", network.listen, "Where to listen; port 0 picks a free one")
      ->type_name("HOST:PORT|unix:PATH")
      ->capture_default_str();
  app.add_option("--metrics", network.metrics, "Serve Prometheus metrics there, at /metrics")
      ->type_name("HOST:PORT");
  const auto add_file = [&](const char* name, std::string& path, const char* help) {
    return app.add_option(name, path, help)
        ->type_name("FILE")
        ->check(CLI::ExistingPath.description(""))
        ->group("TLS");
  };
  CLI::Option* cert = add_file("--tls-cert", network.cert, "Use TLS, with this certificate chain");
  cert->needs(add_file("--tls-key", network.key, "Its key")->needs(cert));
  add_file("--tls-ca", network.ca, "Require of clients a certificate from these authorities")
      ->needs(cert);
  app.add_flag("--allow-plaintext", network.allow_plaintext, "Do without TLS beyond loopback")
      ->group("TLS");
}

absl::Status ApplyNetworkFlags(const NetworkFlags& network, Flags& flags) {
  ASSIGN_OR_RETURN(flags.server.listen, Address::Parse("--listen", network.listen));
  ASSIGN_OR_RETURN(flags.server.tls, ReadTlsFiles(network.ca, network.cert, network.key));
  if (flags.server.tls.cert.empty() && !network.allow_plaintext &&
      flags.server.listen.LeavesThisMachine()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--listen: ", network.listen,
                     " is not loopback, so give --tls-cert and --tls-key, or --allow-plaintext if "
                     "plain text is meant"));
  }
  if (!network.metrics.empty()) {
    ASSIGN_OR_RETURN(flags.metrics,
                     http::ParseMetricsAddress(network.metrics, network.allow_plaintext));
  }
  return absl::OkStatus();
}

absl::Status CheckLimitsAndFolders(const Flags& flags) {
  if (flags.ceilings.request_size > kMaxRequestBytes) {
    return absl::InvalidArgumentError("--max-request-size: 32M is the most");
  }
  for (const std::filesystem::path& folder : flags.catalog.folders) {
    if (AnyoneMayWrite(folder)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the plugin folder ", folder.native(), " is refused: ", kWorldWritable));
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::variant<Flags, int> ParseFlags(int argc, char** argv) {
  Flags flags;
  flags.pool.worker.program = WorkerProgram();
  FitDefaultsToMachine(flags);
  std::vector<std::string> folders;

  CLI::App app("Serves puzzle solvers over gRPC.", "puzzled");
  app.footer(kExamples);
  app.set_version_flag("--version", "puzzled " PUZZLED_VERSION);
  NetworkFlags network;
  AddNetworkFlags(app, network);
  app.add_option("--plugin-dir", folders,
                 "Serve the plugins in DIR, not the bundled ones; repeat it, and earlier ones win")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory.description(""))
      ->type_name("DIR");
  CLI::Option* sandbox =
      app.add_flag(kSandboxFlag)->description("Do not start without the sandbox, even on loopback");
  const CLI::Option* no_sandbox =
      app.add_flag(kNoSandboxFlag)
          ->description("Let plugins use the network, files and other programs")
          ->excludes(sandbox);
  app.add_flag(kPrivateFlag, flags.server.is_private)->group("");
  const CLI::Option* keep_limits = app.add_flag(kKeepLimitsFlag)->group("");
  app.add_option(kOnlySolverFlag, flags.catalog.only)->group("");
  const CLI::Option* file = app.add_option(kPluginFileFlag)->group("");
  const CLI::Option* skip_example = app.add_flag(kSkipExampleFlag)->group("");
  AddLimits(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }

  flags.catalog.folders.assign(folders.begin(), folders.end());
  if (folders.empty()) flags.catalog.folders.push_back(BundledPluginFolder());
  if (file->count() > 0) flags.catalog.file = file->as<std::string>();
  flags.catalog.probe.solves_example = skip_example->count() == 0;
  if (flags.server.is_private || no_sandbox->count() > 0) flags.sandbox = Sandbox::kOff;
  if (sandbox->count() > 0) flags.sandbox = Sandbox::kRequired;
  if (flags.server.is_private) {
    flags.ceilings.request_size = kMaxRequestBytes;
    flags.catalog.checks_permissions = false;
    if (keep_limits->count() == 0) LiftCeilings(flags);
  }
  // No machine could use more, and sums of larger numbers could overflow.
  flags.ceilings.threads = std::min(flags.ceilings.threads, kMaxThreads);
  flags.pool.admission.max_calls = std::min(flags.pool.admission.max_calls, kMaxCalls);
  SpreadFlags(flags);
  if (flags.server.is_private) return flags;
  absl::Status status = ApplyNetworkFlags(network, flags);
  status.Update(CheckLimitsAndFolders(flags));
  if (status.ok()) return flags;
  std::cerr << "puzzled: " << status.message() << '\n';
  return kBadUsage;
}

}  // namespace puzzled::daemon
