#include "client/web/web.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "client/console.h"
#include "client/web/browser.h"
#include "client/web/gateway.h"
#include "client/web/link.h"
#include "client/web/tls_context.h"
#include "common/http/metrics_page.h"
#include "common/listen.h"
#include "common/log.h"
#include "common/machine.h"
#include "common/signals.h"

namespace puzzled::client {
namespace {

constexpr uint64_t kMaxBodyBytes = 40 << 20;  // The most that a daemon can take, as JSON.
constexpr uint64_t kMemoryForMessages = 128 << 20;

// One with HTTPS takes far more memory.
uint32_t MaxConnections(const WebOptions& options) {
  return options.max_connections.value_or(options.cert.empty() ? 10'000 : 1500);
}

// A browser keeps a player's wins apart for each port, so this takes the same one if it can.
absl::StatusOr<ListeningSockets> ListenOnFreePort() {
  absl::StatusOr<ListeningSockets> usual = Listen(Address::Parse("", "127.0.0.1:7119").value());
  if (usual.ok()) return usual;
  return Listen(Address::Parse("", "127.0.0.1:0").value());
}

absl::StatusOr<ListeningSockets> ListenAsAllowed(const Target& target, const WebOptions& options) {
  if (options.listen.empty()) return ListenOnFreePort();
  ASSIGN_OR_RETURN(const Address address, Address::Parse("--listen", options.listen));
  if (address.is_socket()) return absl::InvalidArgumentError("--listen: it takes HOST:PORT");
  if (options.cert.empty() && !target.allow_plaintext && address.LeavesThisMachine()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--listen: ", options.listen,
                     " is not loopback, so give --https-cert and --https-key, or --allow-plaintext "
                     "if plain text is meant"));
  }
  return Listen(address);
}

// Adds the files that a page needs for the instance or the pack. Returns the fragment of its URL.
absl::StatusOr<std::string> AddGame(Connection& connection, const InstanceOptions& instance,
                                    const PackOptions& pack, PageFiles& files) {
  if (!pack.path.empty()) {
    ASSIGN_OR_RETURN(std::string levels, ReadPack(connection, instance, pack));
    files.Add("/pack.json", std::move(levels));
    return FragmentForSolver(instance.solver);
  }
  // A long one would not fit on a browser's command line, so the page fetches it.
  constexpr size_t kMaxFragmentBytes = 2000;
  ASSIGN_OR_RETURN(const std::string fragment, CheckedFragment(connection, instance));
  files.Add("/instance.txt", fragment);
  return fragment.size() <= kMaxFragmentBytes ? fragment : "!";
}

std::string UrlOf(const std::string& scheme, Address address) {
  if (address.host.empty() || address.host == "0.0.0.0" || address.host == "[::]") {
    address.host = "localhost";
  }
  return absl::StrCat(scheme, "://", address.Text(), "/");
}

// Leaves descriptors for the daemon's connections and the metrics.
uint32_t ConnectionsThatFit(uint32_t wanted) {
  constexpr int64_t kForOtherUses = 256;
  const int64_t limit = RaiseDescriptorLimit();
  return std::min<int64_t>(wanted, std::max(limit - kForOtherUses, limit / 4));
}

// Ends the process at Ctrl-C, and after SIGTERM once the server has answered what it had begun. A
// private daemon ends with it.
[[noreturn]] void StopAtSignal(const sigset_t& signals, const std::atomic<http::Server*>& serving,
                               Duration grace) {
  int signal = 0;
  sigwait(&signals, &signal);
  http::Server* const server = serving;
  if (signal == SIGINT || server == nullptr) std::_Exit(0);
  server->Drain();
  Log("stopping");
  AwaitIdle([&] { return server->connections() == 0; }, grace, signals);
  Log("stopped");
  std::_Exit(0);
}

CommandResult Serve(Target target, const WebOptions& options, const InstanceOptions* instance,
                    const PackOptions& pack) {
  static std::atomic<http::Server*> serving = nullptr;
  const sigset_t signals = BlockSignals({SIGTERM, SIGINT});
  std::thread(StopAtSignal, signals, std::cref(serving), options.grace).detach();

  ASSIGN_OR_RETURN(ListeningSockets listening, ListenAsAllowed(target, options));
  std::optional<ListeningSockets> metrics;
  if (!options.metrics.empty()) {
    ASSIGN_OR_RETURN(const Address address,
                     http::ParseMetricsAddress(options.metrics, target.allow_plaintext));
    ASSIGN_OR_RETURN(metrics, Listen(address));
  }
  ASSIGN_OR_RETURN(const TlsContext tls, MakeTlsContext(options.cert, options.key, options.ca));
  const std::string scheme = tls != nullptr ? "https" : "http";
  ASSIGN_OR_RETURN(const SitePolicy policy,
                   SitePolicy::Create(scheme, listening.address.host, options.origins));
  ASSIGN_OR_RETURN(PageFiles files, PageFiles::Read());
  const bool is_public = listening.address.LeavesThisMachine();
  target.serves_others = true;
  target.sandbox |= is_public && !target.declines_sandbox;
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target));

  std::string url = UrlOf(scheme, listening.address);
  files.Add("/pack.json", "null");
  if (instance != nullptr) {
    ASSIGN_OR_RETURN(const std::string fragment, AddGame(connection, *instance, pack, files));
    url += "#" + fragment;
  } else if (connection.is_private()) {
    RETURN_IF_ERROR(connection.ListSolvers().status());
  }

  // An author's terminal is for what the rules print.
  static GatewayReport report(/*logs_requests=*/instance == nullptr || is_public);
  auto* const gateway =
      new Gateway(policy, std::move(files), target, std::move(connection), report);
  const http::Options limits = {tls, ConnectionsThatFit(MaxConnections(options)),
                                options.max_client_wait, kMaxBodyBytes, kMemoryForMessages};
  serving = &http::Server::Start(std::move(listening.sockets), limits, *gateway);
  if (metrics) {
    Log("metrics", {{"address", metrics->address.Text()}});
    http::ServeMetricsPage(std::move(metrics->sockets),
                           [] { return report.Render(serving.load()->connections()); });
  }
  if (instance == nullptr) {
    Log("listening",
        {{"address", listening.address.Text()}, {"max_connections", limits.max_connections}});
  }
  RETURN_IF_ERROR(Print(url + "\n"));
  if (instance != nullptr) OpenBrowser(url);
  while (true) pause();
}

}  // namespace

CommandResult Web(const Target& target, const WebOptions& options) {
  return Serve(target, options, nullptr, {});
}

CommandResult Play(const Target& target, const WebOptions& options, const InstanceOptions& instance,
                   const PackOptions& pack) {
  return Serve(target, options, &instance, pack);
}

}  // namespace puzzled::client
