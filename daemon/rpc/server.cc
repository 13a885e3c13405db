#include "daemon/rpc/server.h"

#include <grpcpp/grpcpp.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server_posix.h>

#include <climits>
#include <future>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/listen.h"
#include "common/private_daemon.h"
#include "common/status_macros.h"
#include "daemon/rpc/dispatcher.h"
#include "daemon/rpc/grpc_service.h"
#include "daemon/rpc/health.h"
#include "daemon/rpc/listener.h"
#include "daemon/rpc/reflection.h"

namespace puzzled::daemon {
namespace {

constexpr auto kSweepInterval = std::chrono::milliseconds(25);

// Beside one for each place: to take events, and for calls that are just ending.
constexpr int kSpareThreads = 4;

std::shared_ptr<grpc::ServerCredentials> Credentials(const TlsFiles& tls) {
  if (tls.cert.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      tls.ca.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                     : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_root_certs = tls.ca;
  options.pem_key_cert_pairs.push_back({tls.key, tls.cert});
  return grpc::SslServerCredentials(options);
}

// gRPC takes the largest int for "never".
int Milliseconds(Duration time) {
  return static_cast<int>(std::min<int64_t>(time / std::chrono::milliseconds(1), INT_MAX));
}

void Tune(grpc::ServerBuilder& builder) {
  // A window that grows with the bandwidth would let a long replay pile up in memory.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, kStreamWindow);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, kStreamWindow);
  // The daemon inflates requests and checks their size itself, so that it can name and count them.
  builder.AddChannelArgument("grpc.per_message_decompression", 0);
  builder.SetMaxReceiveMessageSize(64 << 20);
}

// A client that is stopped, or blocked on its own output, answers no ping. So a private daemon
// sends none, and a shared one waits for the answer as long as for anything else.
void KeepAlive(grpc::ServerBuilder& builder, const Ceilings& ceilings, bool is_private) {
  if (is_private) {
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, INT_MAX);
    builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, INT_MAX);
    return;
  }
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS,
                             std::max(Milliseconds(ceilings.client_wait), 20'000));
  // A gateway pings each second.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 100);
}

void LimitClients(grpc::ServerBuilder& builder, uint64_t buffer_memory) {
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(buffer_memory));
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, 1024);
  // Connections are few, so one that is not being used has to make room. A client reconnects.
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, 300'000);
}

// The paths of Methods(), in its order, and then those of health and reflection.
std::vector<std::string> AllPaths() {
  std::vector<std::string> paths;
  for (const Method& method : Methods()) {
    paths.push_back(absl::StrCat("/", method.service, "/", method.name));
  }
  paths.insert(paths.end(), {Health::kCheckPath, Health::kWatchPath});
  paths.insert(paths.end(), Reflection::kPaths.begin(), Reflection::kPaths.end());
  return paths;
}

}  // namespace

struct Server::Parts {
  ListeningSockets sockets;
  GrpcService service{AllPaths()};
  std::optional<EventLoop> loop;
  std::optional<SlowClients> clients;
  std::optional<Dispatcher> dispatcher;
  std::optional<Health> health;
  std::optional<Reflection> reflection;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor;
  std::unique_ptr<grpc::Server> server;
  std::optional<Listener> listener;

  void Build(const Options& options, const Ceilings& ceilings, int places) {
    grpc::ServerBuilder builder;
    Tune(builder);
    KeepAlive(builder, ceilings, options.is_private);
    if (!options.is_private) {
      LimitClients(builder, options.buffer_memory);
      acceptor = builder.experimental().AddExternalConnectionAcceptor(
          grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
          Credentials(options.tls));
    }
    builder.RegisterService(&service);
    loop.emplace(builder.AddCompletionQueue(), places + kSpareThreads);
    server = builder.BuildAndStart();
  }

  void Dispatch(const Ceilings& ceilings, Catalog& catalog, WorkerPool& pool) {
    clients.emplace(ceilings.client_wait);
    dispatcher.emplace(catalog, pool, ceilings, *loop, *clients);
    health.emplace(*clients);
    reflection.emplace(std::vector<std::string>{Health::kService, Reflection::kService,
                                                kPluginService, kSolverService},
                       *clients);
    service.Start(*loop, ceilings.request_size,
                  [this](size_t index, const auto& stream) { Begin(index, stream); });
    health->Set(kPluginService, true);
    health->Set(kSolverService, true);
    catalog.SetHealthListener(
        [this](const std::string& solver, bool healthy) { health->Set(solver, healthy); });
    loop->Start();
    std::thread([this] {
      while (true) {
        std::this_thread::sleep_for(kSweepInterval);
        clients->Sweep();
        dispatcher->Sweep();
        health->Sweep();
      }
    }).detach();
  }

  void Begin(size_t path_index, const std::shared_ptr<Stream>& stream) {
    const std::string& path = service.path(path_index);
    if (path_index < Methods().size()) {
      dispatcher->Begin(Methods()[path_index], stream);
    } else if (path == Health::kCheckPath || path == Health::kWatchPath) {
      health->Begin(stream, /*watches=*/path == Health::kWatchPath);
    } else {
      reflection->Serve(stream);
    }
  }

  void HandOver(int listening_socket, int connection) const {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
    parameters.listener_fd = listening_socket;
    parameters.fd = connection;
    acceptor->HandleNewConnection(&parameters);
  }
};

Server::Server() : parts_(std::make_unique<Parts>()) {}
Server::~Server() = default;

absl::StatusOr<Server*> Server::Start(const Options& options, const Ceilings& ceilings,
                                      Catalog& catalog, WorkerPool& pool) {
  static Server* const kServer = new Server();
  Parts& parts = *kServer->parts_;
  if (!options.is_private) {
    ASSIGN_OR_RETURN(parts.sockets, Listen(options.listen));
  }
  parts.Build(options, ceilings, pool.admission().options().places());
  if (parts.server == nullptr) {
    return absl::InternalError(options.listen.Text() + ": gRPC could not start its server");
  }
  parts.Dispatch(ceilings, catalog, pool);

  if (options.is_private) {
    catalog.AwaitLoaded();  // Only now, so that gRPC and the plugin start side by side.
    SetNonBlocking(kClientDescriptor);
    grpc::AddInsecureChannelFromFd(parts.server.get(), kClientDescriptor);
    return kServer;
  }
  parts.listener.emplace(
      std::move(parts.sockets.sockets), options.max_connections,
      [&parts](int socket, int connection) { parts.HandOver(socket, connection); });
  return kServer;
}

std::string Server::address() const { return parts_->sockets.address.Text(); }

int Server::CountConnections() { return parts_->listener->CountConnections(); }

void Server::ReportUnhealthy() { parts_->health->Shutdown(); }

void Server::Stop() {
  parts_->listener->Stop();
  if (const Address& address = parts_->sockets.address; address.is_socket()) {
    unlink(address.path.c_str());
  }
  // One health Watch uses up all of Shutdown's deadline, and one frozen client outlasts it.
  constexpr auto kDeadline = std::chrono::milliseconds(200);
  std::packaged_task<void()> shutdown([this, kDeadline] {
    parts_->server->Shutdown(std::chrono::system_clock::now() + kDeadline);
  });
  const std::future<void> done = shutdown.get_future();
  std::thread(std::move(shutdown)).detach();
  done.wait_for(4 * kDeadline);
}

}  // namespace puzzled::daemon
