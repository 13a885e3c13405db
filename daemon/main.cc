// puzzled: serves the solvers in its plugin folders over gRPC, until SIGTERM or SIGINT.

#include <unistd.h>

#include <csignal>
#include <iostream>
#include <variant>

#include "common/lifeline.h"
#include "common/private_daemon.h"
#include "common/program.h"
#include "daemon/catalog/catalog.h"
#include "daemon/flags.h"
#include "daemon/pool/worker_pool.h"
#include "daemon/readiness.h"
#include "daemon/report/log.h"
#include "daemon/report/metrics.h"
#include "daemon/server.h"

namespace puzzled::daemon {
namespace {

// Call before any thread starts, so that they all inherit the mask.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

[[noreturn]] void Fail(const absl::Status& error) {
  std::cerr << "puzzled: " << error.message() << '\n';
  _exit(absl::IsInvalidArgument(error) ? kBadUsage : kFailed);
}

// Ends with _exit, since handlers may still be using the pool and the catalog.
[[noreturn]] void Serve(const Flags& flags) {
  if (flags.is_private) {
    DieWithParent(kClientLifelineDescriptor);
    LogPluginOutputOnly();
  }
  const sigset_t stop_signals = BlockStopSignals();
  if (flags.metrics) {
    const absl::StatusOr<int> port = ServeMetrics(*flags.metrics);
    if (!port.ok()) Fail(port.status());
    Log("metrics", {{"address", absl::StrCat(flags.metrics->host, ":", *port)}});
  }
  WorkerPool pool(flags.pool);
  Catalog catalog(flags.catalog, pool);
  const absl::StatusOr<Server*> server = Server::Start(flags, catalog, pool);
  if (!server.ok()) {
    pool.KillAll();
    Fail(server.status());
  }
  Log("listening", {{"address", (*server)->address()}, {"solvers", catalog.List().size()}});
  if (!flags.is_private) NotifyServiceManager("READY=1");

  int signal = 0;
  sigwait(&stop_signals, &signal);
  if (!flags.is_private) {
    (*server)->ReportUnhealthy();
    Log("stopping");
    NotifyServiceManager("STOPPING=1");
    pool.admission().Drain(flags.grace);
    (*server)->Stop();
    Log("stopped");
  }
  pool.KillAll();
  _exit(0);
}

}  // namespace
}  // namespace puzzled::daemon

int main(int argc, char** argv) {
  puzzled::InitProgram();
  const std::variant<puzzled::daemon::Flags, int> flags = puzzled::daemon::ParseFlags(argc, argv);
  if (const int* exit_status = std::get_if<int>(&flags)) return *exit_status;
  puzzled::daemon::Serve(*std::get_if<puzzled::daemon::Flags>(&flags));
}
