#include "daemon/server.h"

#include <fcntl.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_posix.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <future>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/private_daemon.h"
#include "common/status_macros.h"
#include "daemon/services.h"

namespace puzzled::daemon {
namespace {

// gRPC would take over a socket that is in use, so a lock beside it says who has it.
absl::StatusOr<FileDescriptor> LockSocket(const std::string& path) {
  if (struct stat status{}; stat(path.c_str(), &status) == 0 && !S_ISSOCK(status.st_mode)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--listen: ", path, " exists and is not a socket"));
  }
  FileDescriptor lock(open((path + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock.valid()) return SystemError("cannot listen on unix:" + path);
  if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return lock;
  return absl::UnavailableError(absl::StrCat("cannot listen on unix:", path, ": it is in use"));
}

std::shared_ptr<grpc::ServerCredentials> Credentials(const TlsFiles& tls) {
  if (tls.cert.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      tls.ca.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                     : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_root_certs = tls.ca;
  options.pem_key_cert_pairs.push_back({tls.key, tls.cert});
  return grpc::SslServerCredentials(options);
}

void Tune(grpc::ServerBuilder& builder) {
  // Or a second daemon would share the port in silence.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
  // A window that grows with the bandwidth would let a long replay pile up in memory.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1 << 20);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, 1 << 20);
  // Keep threads for the next calls, rather than start one for each.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 32);
}

}  // namespace

struct Server::Parts {
  FileDescriptor socket_lock;
  std::unique_ptr<grpc::Service> solvers;
  std::unique_ptr<grpc::Service> plugins;
  std::unique_ptr<grpc::Server> server;
};

Server::Server() : parts_(std::make_unique<Parts>()) {}
Server::~Server() = default;

absl::StatusOr<Server*> Server::Start(const Flags& flags, Catalog& catalog, WorkerPool& pool) {
  static Server* const kServer = new Server();
  Parts& parts = *kServer->parts_;
  Address address = flags.listen;
  if (address.is_socket()) {
    ASSIGN_OR_RETURN(parts.socket_lock, LockSocket(address.path));
  }
  if (!flags.is_private) {
    catalog.AwaitLoaded();
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  }

  grpc::ServerBuilder builder;
  Tune(builder);
  int port = 0;
  if (!flags.is_private) {
    builder.AddListeningPort(address.Text(), Credentials(flags.tls), &port);
  }
  parts.solvers = MakeSolverService(catalog, pool, flags.ceilings);
  parts.plugins = MakePluginService(catalog);
  builder.RegisterService(parts.solvers.get()).RegisterService(parts.plugins.get());
  const mode_t old_mask = umask(0077);  // A unix socket is its owner's alone.
  parts.server = builder.BuildAndStart();
  umask(old_mask);
  if (parts.server == nullptr) {
    return absl::UnavailableError(absl::StrCat("cannot listen on ", address.Text(),
                                               ": it is in use, or no address of this machine"));
  }

  if (flags.is_private) {
    catalog.AwaitLoaded();  // Only now, so that gRPC and the plugin start side by side.
    SetNonBlocking(kClientDescriptor);
    grpc::AddInsecureChannelFromFd(parts.server.get(), kClientDescriptor);
    return kServer;
  }
  grpc::HealthCheckServiceInterface* health = parts.server->GetHealthCheckService();
  health->SetServingStatus("puzzled.v1.SolverService", true);
  catalog.SetHealthListener([health](const std::string& solver, bool healthy) {
    health->SetServingStatus(solver, healthy);
  });
  address.port = port;
  kServer->address_ = address.Text();
  return kServer;
}

void Server::ReportUnhealthy() { parts_->server->GetHealthCheckService()->Shutdown(); }

void Server::Stop() {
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
