#include "client/connection.h"

#include <grpcpp/create_channel_posix.h>
#include <grpcpp/grpcpp.h>

#include <thread>

#include "absl/strings/str_cat.h"
#include "client/private_daemon.h"
#include "common/program.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/v1/plugin.grpc.pb.h"
#include "puzzled/v1/solver.grpc.pb.h"

namespace puzzled::client {
namespace {

grpc::ChannelArguments Tuning() {
  grpc::ChannelArguments arguments;
  // A window that grows with the bandwidth would let a long replay pile up in memory.
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1 << 20);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, 1 << 20);
  // A proxy meant for the web would be asked for our loopback address.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return arguments;
}

// Passes on responses until they end or one is refused.
template <typename Response>
absl::Status ReadAll(auto& stream, grpc::ClientContext& context,
                     const OnResponse<Response>& on_response) {
  Response response;
  absl::Status status;
  while (status.ok() && stream.Read(&response)) status = on_response(response);
  if (!status.ok()) context.TryCancel();
  return status;
}

template <typename Request>
absl::Status WriteAll(RequestSource<Request>& requests, grpc::ClientContext& context,
                      auto& stream) {
  Request request;
  while (true) {
    const absl::StatusOr<bool> more = requests.Next(request);
    if (!more.ok()) {
      context.TryCancel();
      return more.status();
    }
    if (!*more) stream.WritesDone();
    if (!*more || !stream.Write(request)) return absl::OkStatus();
  }
}

}  // namespace

struct Connection::Parts {
  absl::Status FromGrpc(const grpc::Status& status) const {
    if (status.error_code() != grpc::StatusCode::UNAVAILABLE) {
      return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
    }
    return absl::UnavailableError(
        absl::StrCat(name, " is not available: ", status.error_message()));
  }

  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Unary(Stub& stub,
                                 grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                              Response*),
                                 const Request& request = {}) const {
    grpc::ClientContext context;
    Response response;
    RETURN_IF_ERROR(FromGrpc((stub.*method)(&context, request, &response)));
    return response;
  }

  template <typename Response>
  absl::Status Stream(auto method, const auto& request,
                      const OnResponse<Response>& on_response) const {
    grpc::ClientContext context;
    const auto stream = (*solvers.*method)(&context, request);
    absl::Status status = ReadAll(*stream, context, on_response);
    status.Update(FromGrpc(stream->Finish()));
    return status;
  }

  std::string name;
  std::unique_ptr<PrivateDaemon> daemon;
  std::unique_ptr<v1::SolverService::Stub> solvers;
  std::unique_ptr<v1::PluginService::Stub> plugins;
};

Connection::Connection() : parts_(std::make_unique<Parts>()) {}
Connection::Connection(Connection&& other) noexcept = default;
Connection::~Connection() = default;

absl::StatusOr<Connection> Connection::Open(const Target& target,
                                            const std::optional<std::string>& solver) {
  Connection connection;
  Parts& parts = *connection.parts_;
  if (target.server.empty()) {
    ASSIGN_OR_RETURN(parts.daemon, PrivateDaemon::Start(target.plugin_folders, solver));
  }
  grpc_init();  // Never undone: shutting gRPC down takes longer than a small command does.
  std::shared_ptr<grpc::Channel> channel;
  if (parts.daemon != nullptr) {
    parts.name = "the private daemon";
    FileDescriptor socket = parts.daemon->TakeSocket();
    SetNonBlocking(socket.get());
    channel = grpc::CreateCustomInsecureChannelFromFd("private", socket.Release(), Tuning());
  } else {
    parts.name = "the daemon at " + target.server;
    channel =
        grpc::CreateCustomChannel(target.server, grpc::InsecureChannelCredentials(), Tuning());
  }
  parts.solvers = v1::SolverService::NewStub(channel);
  parts.plugins = v1::PluginService::NewStub(channel);
  return connection;
}

v1::Limits Connection::WithDefaults(v1::Limits limits) const {
  if (parts_->daemon == nullptr) return limits;
  if (limits.max_memory_bytes() == 0)
    limits.set_max_memory_bytes(PrivateDaemon::DefaultMemoryLimit());
  if (limits.threads() == 0) limits.set_threads(UsableCores());
  return limits;
}

absl::StatusOr<v1::ListSolversResponse> Connection::ListSolvers() {
  return parts_->Unary(*parts_->solvers, &v1::SolverService::Stub::ListSolvers);
}

absl::StatusOr<v1::Solver> Connection::DescribeSolver(const std::string& name) {
  v1::DescribeSolverRequest request;
  request.set_solver(Printable(name));
  ASSIGN_OR_RETURN(
      const v1::DescribeSolverResponse response,
      parts_->Unary(*parts_->solvers, &v1::SolverService::Stub::DescribeSolver, request));
  return response.solver();
}

absl::Status Connection::Solve(const v1::SolveRequest& request,
                               const OnResponse<v1::SolveResponse>& on_response) {
  return parts_->Stream(&v1::SolverService::Stub::Solve, request, on_response);
}

absl::Status Connection::Explore(const v1::ExploreRequest& request,
                                 const OnResponse<v1::ExploreResponse>& on_response) {
  return parts_->Stream(&v1::SolverService::Stub::Explore, request, on_response);
}

absl::StatusOr<v1::CheckResponse> Connection::Check(const v1::CheckRequest& request) {
  return parts_->Unary(*parts_->solvers, &v1::SolverService::Stub::Check, request);
}

absl::Status Connection::Replay(RequestSource<v1::ReplayRequest>& requests,
                                const OnResponse<v1::ReplayResponse>& on_response) {
  grpc::ClientContext context;
  const auto stream = parts_->solvers->Replay(&context);
  absl::Status written;
  std::thread writer([&] { written = WriteAll(requests, context, *stream); });
  absl::Status status = ReadAll(*stream, context, on_response);
  requests.Interrupt();
  writer.join();
  status.Update(written);
  status.Update(parts_->FromGrpc(stream->Finish()));
  return status;
}

absl::StatusOr<v1::ListPluginsResponse> Connection::ListPlugins() {
  return parts_->Unary(*parts_->plugins, &v1::PluginService::Stub::ListPlugins);
}

absl::StatusOr<v1::ListPluginsResponse> Connection::ReloadPlugins() {
  ASSIGN_OR_RETURN(const v1::ReloadPluginsResponse response,
                   parts_->Unary(*parts_->plugins, &v1::PluginService::Stub::ReloadPlugins));
  return response.status();
}

}  // namespace puzzled::client
