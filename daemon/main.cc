// puzzled: serves the solvers in its plugin folders over gRPC, until SIGTERM or SIGINT.

#include <unistd.h>

#include <csignal>
#include <iostream>
#include <variant>

#include "common/http/metrics_page.h"
#include "common/lifeline.h"
#include "common/listen.h"
#include "common/log.h"
#include "common/machine.h"
#include "common/private_daemon.h"
#include "common/program.h"
#include "common/signals.h"
#include "daemon/catalog/catalog.h"
#include "daemon/descriptors.h"
#include "daemon/flags.h"
#include "daemon/pool/worker_pool.h"
#include "daemon/readiness.h"
#include "daemon/report/metrics.h"
#include "daemon/rpc/library_log.h"
#include "daemon/rpc/server.h"

namespace puzzled::daemon {
namespace {

[[noreturn]] void Fail(const absl::Status& error, absl::string_view doing = "") {
  std::cerr << "puzzled: " << doing << error.message() << '\n';
  _exit(absl::IsInvalidArgument(error) ? kBadUsage : kFailed);
}

Gauges ReadGauges(WorkerPool& pool, Server& server) {
  const Admission::Counts calls = pool.admission().counts();
  const WorkerPool::Counts workers = pool.counts();
  return {.running_calls = calls.running,
          .queued_calls = calls.queued,
          .busy_workers = workers.busy,
          .idle_workers = workers.idle,
          .connections = server.CountConnections(),
          .table_bytes = pool.tables().bytes()};
}

// Reloads the plugins at each SIGHUP.
void AwaitStopSignal(const sigset_t& signals, Catalog& catalog) {
  int signal = 0;
  while (sigwait(&signals, &signal) == 0 && signal == SIGHUP) {
    Log("reloading");
    catalog.RequestReload();
  }
}

// Refuses new calls, and waits for the others until `grace` is over or a second signal comes.
void Drain(Admission& admission, Duration grace, const sigset_t& signals) {
  admission.Close();
  AwaitIdle([&] { return admission.counts().running == 0; }, grace, signals);
}

// These two end with _exit, since calls may still be using the pool and the catalog.
[[noreturn]] void ServePrivately(const Flags& flags, const sigset_t& signals) {
  DieWithParent(kClientLifelineDescriptor);
  MuteLog();  // Its user sees only what plugins print.
  WorkerPool pool(flags.pool);
  Catalog catalog(flags.catalog, pool);
  const absl::StatusOr<Server*> server = Server::Start(flags.server, flags.ceilings, catalog, pool);
  if (server.ok()) AwaitStopSignal(signals, catalog);
  pool.KillAll();
  if (!server.ok()) Fail(server.status());
  _exit(0);
}

[[noreturn]] void Serve(Flags flags, const sigset_t& signals) {
  const int64_t descriptor_limit = RaiseDescriptorLimit();
  flags.pool.max_idle_by_descriptors = RoomForIdleWorkers(descriptor_limit);
  absl::StatusOr<ListeningSockets> metrics;
  if (flags.metrics) {
    metrics = Listen(*flags.metrics);
    if (!metrics.ok()) Fail(metrics.status(), "cannot serve metrics on ");
    StartCounting();
    Log("metrics", {{"address", metrics->address.Text()}});
  }
  WorkerPool pool(flags.pool);
  Catalog catalog(flags.catalog, pool);
  catalog.AwaitLoaded();
  flags.server.max_connections =
      std::min(flags.server.max_connections,
               RoomForConnections(descriptor_limit, flags.pool, catalog.Status().plugins_size()));
  const absl::StatusOr<Server*> started =
      Server::Start(flags.server, flags.ceilings, catalog, pool);
  if (!started.ok()) {
    pool.KillAll();
    Fail(started.status(), "cannot listen on ");
  }
  Server& server = **started;
  if (metrics.ok()) {
    http::ServeMetricsPage(std::move(metrics->sockets),
                           [&] { return RenderMetrics(ReadGauges(pool, server)); });
  }
  Log("listening", {{"address", server.address()},
                    {"solvers", catalog.List().size()},
                    {"max_connections", flags.server.max_connections}});
  NotifyServiceManager("READY=1");

  AwaitStopSignal(signals, catalog);
  server.ReportUnhealthy();
  Log("stopping");
  NotifyServiceManager("STOPPING=1");
  Drain(pool.admission(), flags.grace, signals);
  pool.KillAll();  // First, so that the calls that are cut off get their status.
  server.Stop();
  Log("stopped");
  pool.KillAll();  // The catalog may have started another.
  _exit(0);
}

// Returns whether the workers get it.
bool ChooseSandbox(const Flags& flags) {
  if (flags.sandbox == Sandbox::kOff) return false;
  const absl::Status status = Worker::CheckSandbox(flags.pool.worker.program);
  if (status.ok()) return true;
  if (flags.sandbox == Sandbox::kRequired || flags.server.listen.LeavesThisMachine()) {
    Fail(absl::FailedPreconditionError(absl::StrCat("--sandbox cannot be had: ", status.message(),
                                                    "; --no-sandbox does without it")));
  }
  Log("no_sandbox", {{"error", status.message()}});
  return false;
}

[[noreturn]] void Run(Flags flags) {
  const sigset_t signals = BlockSignals({SIGTERM, SIGINT, SIGHUP});
  CaptureLibraryLogs();
  flags.pool.worker.sandboxed = ChooseSandbox(flags);
  if (!flags.pool.worker.sandboxed) {
    flags.ceilings.cache_folder = flags.pool.tables.cache_folder;
    flags.catalog.probe.ceilings.cache_folder = flags.pool.tables.cache_folder;
  }
  if (flags.server.is_private) ServePrivately(flags, signals);
  Serve(flags, signals);
}

}  // namespace
}  // namespace puzzled::daemon

int main(int argc, char** argv) {
  puzzled::InitProgram();
  const std::variant<puzzled::daemon::Flags, int> flags = puzzled::daemon::ParseFlags(argc, argv);
  if (const int* exit_status = std::get_if<int>(&flags)) return *exit_status;
  puzzled::daemon::Run(*std::get_if<puzzled::daemon::Flags>(&flags));
}
