#include "daemon/services.h"

#include <grpc/grpc.h>

#include <chrono>
#include <string>

#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/v1/plugin.grpc.pb.h"
#include "puzzled/v1/solver.grpc.pb.h"

namespace puzzled::daemon {
namespace {

// The one place where a status becomes gRPC's.
grpc::Status ToGrpc(const absl::Status& status, const grpc::ServerContext& context) {
  // Bytes outside ASCII treble on the wire, and a status over 8 KiB arrives as another error.
  constexpr size_t kLongestMessage = 2000;
  if (status.ok()) return grpc::Status::OK;
  if (absl::IsCancelled(status) && context.deadline() <= std::chrono::system_clock::now()) {
    return {grpc::StatusCode::DEADLINE_EXCEEDED, "the call's deadline passed"};
  }
  return {static_cast<grpc::StatusCode>(status.code()),
          Printable(status.message(), kLongestMessage)};
}

// TryCancel would do, but for the status.
void HangUp(grpc::ServerContext& context, const absl::Status& status) {
  grpc_call_cancel_with_status(context.c_call(), static_cast<grpc_status_code>(status.code()),
                               std::string(status.message()).c_str(), nullptr);
}

template <typename Response>
Write<Response> WriteTo(auto& stream) {
  return [&stream](const Response& response, bool last) {
    return stream.Write(response,
                        last ? grpc::WriteOptions().set_last_message() : grpc::WriteOptions());
  };
}

class SolverService final : public v1::SolverService::Service {
 public:
  SolverService(const Catalog& catalog, WorkerPool& pool, const Ceilings& ceilings)
      : catalog_(catalog), pool_(pool), ceilings_(ceilings) {}

  grpc::Status ListSolvers(grpc::ServerContext* /*context*/,
                           const v1::ListSolversRequest* /*request*/,
                           v1::ListSolversResponse* response) override {
    for (const auto& build : catalog_.List()) *response->add_solvers() = build->description;
    return grpc::Status::OK;
  }

  grpc::Status DescribeSolver(grpc::ServerContext* context,
                              const v1::DescribeSolverRequest* request,
                              v1::DescribeSolverResponse* response) override {
    return Call(*context, request->solver(), [&](const Route& route) {
      *response->mutable_solver() = route.build.description;
      return absl::OkStatus();
    });
  }

  grpc::Status Solve(grpc::ServerContext* context, const v1::SolveRequest* request,
                     grpc::ServerWriter<v1::SolveResponse>* stream) override {
    return Call(*context, request->solver(), [&](const Route& route) {
      return RelaySolve(route, *request, WriteTo<v1::SolveResponse>(*stream));
    });
  }

  grpc::Status Replay(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::ReplayResponse, v1::ReplayRequest>* stream) override {
    v1::ReplayRequest request;
    if (!stream->Read(&request) || !request.has_start()) {
      return {grpc::StatusCode::INVALID_ARGUMENT, "start: the first message must have it"};
    }
    return Call(*context, request.start().solver(), [&](const Route& route) {
      const auto read = [&](v1::ReplayRequest& next) { return stream->Read(&next); };
      return RelayReplay(route, request, read, WriteTo<v1::ReplayResponse>(*stream));
    });
  }

  grpc::Status Explore(grpc::ServerContext* context, const v1::ExploreRequest* request,
                       grpc::ServerWriter<v1::ExploreResponse>* stream) override {
    return Call(*context, request->solver(), [&](const Route& route) {
      return RelayExplore(route, *request, WriteTo<v1::ExploreResponse>(*stream));
    });
  }

  grpc::Status Check(grpc::ServerContext* context, const v1::CheckRequest* request,
                     v1::CheckResponse* response) override {
    return Call(*context, request->solver(), [&](const Route& route) {
      return RelayUnary(route, "Check", request->limits(), *request, *response);
    });
  }

 private:
  // Runs `relay` on the build that serves `solver` now, and holds on to that build until it ends.
  grpc::Status Call(grpc::ServerContext& context, const std::string& solver, auto relay) {
    const absl::StatusOr<std::shared_ptr<const Build>> build = catalog_.Find(solver);
    if (!build.ok()) return ToGrpc(build.status(), context);
    const Route route = {pool_, **build, ceilings_, [&] { return context.IsCancelled(); },
                         [&](const absl::Status& status) { HangUp(context, status); }};
    return ToGrpc(relay(route), context);
  }

  const Catalog& catalog_;
  WorkerPool& pool_;
  const Ceilings& ceilings_;
};

class PluginService final : public v1::PluginService::Service {
 public:
  explicit PluginService(Catalog& catalog) : catalog_(catalog) {}

  grpc::Status ListPlugins(grpc::ServerContext* /*context*/,
                           const v1::ListPluginsRequest* /*request*/,
                           v1::ListPluginsResponse* response) override {
    *response = catalog_.Status();
    return grpc::Status::OK;
  }

  grpc::Status ReloadPlugins(grpc::ServerContext* /*context*/,
                             const v1::ReloadPluginsRequest* /*request*/,
                             v1::ReloadPluginsResponse* response) override {
    catalog_.Reload();
    *response->mutable_status() = catalog_.Status();
    return grpc::Status::OK;
  }

 private:
  Catalog& catalog_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeSolverService(const Catalog& catalog, WorkerPool& pool,
                                                 const Ceilings& ceilings) {
  return std::make_unique<SolverService>(catalog, pool, ceilings);
}

std::unique_ptr<grpc::Service> MakePluginService(Catalog& catalog) {
  return std::make_unique<PluginService>(catalog);
}

}  // namespace puzzled::daemon
