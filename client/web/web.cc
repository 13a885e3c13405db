#include "client/web/web.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/console.h"
#include "client/web/gateway.h"
#include "client/web/http_server.h"
#include "common/features.h"
#include "common/listen.h"

namespace puzzled::client {
namespace {

std::string PercentEncoded(absl::string_view text) {
  std::string encoded;
  for (const char byte : text) {
    if (absl::ascii_isalnum(byte) || byte == '-' || byte == '_') {
      encoded += byte;
    } else {
      absl::StrAppendFormat(&encoded, "%%%02X", static_cast<unsigned char>(byte));
    }
  }
  return encoded;
}

// As page/link.js reads it.
std::string FragmentFor(const std::string& solver, const Arguments& arguments) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : arguments) {
    pairs.push_back(PercentEncoded(name) + "=" + PercentEncoded(value));
  }
  return absl::StrCat(PercentEncoded(solver), "/", absl::StrJoin(pairs, "&"));
}

// The fragment of the page for an instance, once the solver has taken it.
absl::StatusOr<std::string> CheckedFragment(Connection& connection,
                                            const InstanceOptions& instance) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(instance.solver));
  ASSIGN_OR_RETURN(v1::HintRequest request, MakeRequest<v1::HintRequest>(solver, instance));
  if (request.arguments().empty()) return PercentEncoded(solver.name());
  request.set_preview(HasFeature(solver, "preview"));
  *request.mutable_limits()->mutable_timeout() = ToProto(std::chrono::seconds(1));
  RETURN_IF_ERROR(connection.Hint(request).status());
  return FragmentFor(solver.name(), {request.arguments().begin(), request.arguments().end()});
}

void OpenBrowser(std::string url) {
  std::string program(absl::NullSafeStringView(std::getenv("BROWSER")));
  if (program.empty()) {
    if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
    program = "xdg-open";
  }
  // The browser must outlast us, and must not write among our results.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  const std::array<char*, 3> command = {program.data(), url.data(), nullptr};
  pid_t browser = 0;
  if (posix_spawnp(&browser, command[0], &actions, &attributes, command.data(), environ) == 0) {
    std::thread([browser] { waitpid(browser, nullptr, 0); }).detach();
  }
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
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

CommandResult Serve(Target target, const WebOptions& options, const InstanceOptions* instance,
                    const PackOptions& pack) {
  // Before there are other threads, which inherit the mask.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  std::thread([stop_signals] {
    int signal = 0;
    sigwait(&stop_signals, &signal);
    std::_Exit(0);  // A private daemon ends with us, and the other calls are cancelled.
  }).detach();

  ASSIGN_OR_RETURN(ListeningSockets listening, ListenAsAllowed(target, options));
  ASSIGN_OR_RETURN(const TlsContext tls, MakeTlsContext(options.cert, options.key, options.ca));
  const std::string scheme = tls != nullptr ? "https" : "http";
  ASSIGN_OR_RETURN(const SitePolicy policy,
                   SitePolicy::Create(scheme, listening.address.host, options.origins));
  ASSIGN_OR_RETURN(PageFiles files, PageFiles::Read());
  target.serves_others = true;
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target));

  Address shown = listening.address;
  if (shown.host.empty() || shown.host == "0.0.0.0" || shown.host == "[::]") {
    shown.host = "localhost";
  }
  std::string url = absl::StrCat(scheme, "://", shown.Text(), "/");
  files.Add("/pack.json", "null");
  if (instance != nullptr && !pack.path.empty()) {
    ASSIGN_OR_RETURN(std::string levels, ReadPack(connection, *instance, pack));
    files.Add("/pack.json", std::move(levels));
    url += "#" + PercentEncoded(instance->solver);
  } else if (instance != nullptr) {
    // A long one would not fit on a browser's command line, so the page fetches it.
    constexpr size_t kLongestFragment = 2000;
    ASSIGN_OR_RETURN(const std::string fragment, CheckedFragment(connection, *instance));
    url += "#" + (fragment.size() <= kLongestFragment ? fragment : "!");
    files.Add("/instance.txt", fragment);
  } else if (connection.is_private()) {
    RETURN_IF_ERROR(connection.ListSolvers().status());
  }

  Gateway gateway(policy, std::move(files), target, std::move(connection));
  RETURN_IF_ERROR(Print(url + "\n"));
  if (instance != nullptr) OpenBrowser(url);
  const HttpOptions http = {tls.get(), options.max_connections, options.max_client_wait};
  ServeHttp(listening.sockets, http, [&](Exchange& exchange) { gateway.Answer(exchange); });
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
