#include "daemon/services.h"

#include <grpc/grpc.h>
#include <grpcpp/alarm.h>

#include <chrono>
#include <mutex>
#include <string>

#include "absl/strings/ascii.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "daemon/relay/relay.h"
#include "daemon/report/log.h"
#include "daemon/report/metrics.h"
#include "puzzled/v1/plugin.grpc.pb.h"
#include "puzzled/v1/solver.grpc.pb.h"

namespace puzzled::daemon {
namespace {

// Runs `handle(record)`, reports the call, and is the one place where a status becomes gRPC's.
grpc::Status Serve(grpc::ServerContext& context, const char* method, auto handle) {
  // Bytes outside ASCII treble on the wire, and a status over 8 KiB arrives as another error.
  constexpr size_t kLongestMessage = 2000;
  const Clock::time_point start = Clock::now();
  CallRecord record = {.method = method};
  absl::Status status = handle(record);
  if (absl::IsCancelled(status) && context.deadline() <= std::chrono::system_clock::now()) {
    status = absl::DeadlineExceededError("the call's deadline passed");
  }
  if (!status.ok()) record.outcome = absl::AsciiStrToLower(absl::StatusCodeToString(status.code()));
  record.time = Clock::now() - start;
  CountCall(record);
  using std::chrono::microseconds;
  LogSoon("call", {{"method", method},
                   {"solver", record.solver},
                   {"outcome", record.outcome},
                   {"duration_us", record.time / microseconds(1)},
                   {"queue_wait_us", record.queue_wait / microseconds(1)},
                   {"states_expanded", record.states},
                   {"peer", context.peer()},
                   {"error", status.message()}});
  if (status.ok()) return grpc::Status::OK;

  return {static_cast<grpc::StatusCode>(status.code()),
          Printable(status.message(), kLongestMessage)};
}

// TryCancel would do, but for the status.
void HangUp(grpc::ServerContext& context, const absl::Status& status) {
  grpc_call_cancel_with_status(context.c_call(), static_cast<grpc_status_code>(status.code()),
                               std::string(status.message()).c_str(), nullptr);
}

// Until its first message a stream has no worker, and so no lease to end it.
absl::Status ReadFirst(grpc::ServerContext& context, auto& stream, v1::ReplayRequest& request,
                       Duration client_wait) {
  struct Watch {
    std::mutex mutex;
    grpc::ServerContext* context;  // Null once the read is over, or the call was ended.
  };
  const Duration patience = std::min<Duration>(client_wait, std::chrono::seconds(10));
  absl::Status idle = absl::ResourceExhaustedError(
      absl::StrCat("the client sent nothing for ", FormatDuration(patience),
                   " (10s, or --max-client-wait if less)"));
  const auto watch = std::make_shared<Watch>();
  watch->context = &context;
  grpc::Alarm alarm;
  alarm.Set(std::chrono::system_clock::now() + patience, [watch, idle](bool /*expired*/) {
    const std::lock_guard lock(watch->mutex);
    if (watch->context != nullptr) HangUp(*std::exchange(watch->context, nullptr), idle);
  });
  const bool started = stream.Read(&request) && request.has_start();
  const std::lock_guard lock(watch->mutex);
  if (std::exchange(watch->context, nullptr) == nullptr) return idle;
  return started ? absl::OkStatus()
                 : absl::InvalidArgumentError("start: the first message must have it");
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

  grpc::Status ListSolvers(grpc::ServerContext* context, const v1::ListSolversRequest* /*request*/,
                           v1::ListSolversResponse* response) override {
    return Serve(*context, "ListSolvers", [&](CallRecord& /*record*/) {
      for (const auto& build : catalog_.List()) *response->add_solvers() = build->description;
      return absl::OkStatus();
    });
  }

  grpc::Status DescribeSolver(grpc::ServerContext* context,
                              const v1::DescribeSolverRequest* request,
                              v1::DescribeSolverResponse* response) override {
    return Call(*context, "DescribeSolver", request->solver(), [&](const Route& route) {
      *response->mutable_solver() = route.build.description;
      return absl::OkStatus();
    });
  }

  grpc::Status Solve(grpc::ServerContext* context, const v1::SolveRequest* request,
                     grpc::ServerWriter<v1::SolveResponse>* stream) override {
    return Call(*context, "Solve", request->solver(), [&](const Route& route) {
      return RelaySolve(route, *request, WriteTo<v1::SolveResponse>(*stream));
    });
  }

  grpc::Status Explore(grpc::ServerContext* context, const v1::ExploreRequest* request,
                       grpc::ServerWriter<v1::ExploreResponse>* stream) override {
    return Call(*context, "Explore", request->solver(), [&](const Route& route) {
      return RelayExplore(route, *request, WriteTo<v1::ExploreResponse>(*stream));
    });
  }

  grpc::Status Generate(grpc::ServerContext* context, const v1::GenerateRequest* request,
                        grpc::ServerWriter<v1::GenerateResponse>* stream) override {
    return Call(*context, "Generate", request->solver(), [&](const Route& route) {
      return RelayGenerate(route, *request, WriteTo<v1::GenerateResponse>(*stream));
    });
  }

  grpc::Status Replay(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::ReplayResponse, v1::ReplayRequest>* stream) override {
    return Serve(*context, "Replay", [&](CallRecord& record) {
      v1::ReplayRequest request;
      RETURN_IF_ERROR(ReadFirst(*context, *stream, request, ceilings_.client_wait));
      return OnRoute(*context, record, request.start().solver(), [&](const Route& route) {
        const auto read = [&](v1::ReplayRequest& next) { return stream->Read(&next); };
        return RelayReplay(route, request, read, WriteTo<v1::ReplayResponse>(*stream));
      });
    });
  }

  grpc::Status Hint(grpc::ServerContext* context, const v1::HintRequest* request,
                    v1::HintResponse* response) override {
    return Call(*context, "Hint", request->solver(),
                [&](const Route& route) { return RelayHint(route, *request, *response); });
  }

  grpc::Status Verify(grpc::ServerContext* context, const v1::VerifyRequest* request,
                      v1::VerifyResponse* response) override {
    return Call(*context, "Verify", request->solver(),
                [&](const Route& route) { return RelayVerify(route, *request, *response); });
  }

  grpc::Status GenerateCases(grpc::ServerContext* context, const v1::GenerateCasesRequest* request,
                             v1::GenerateCasesResponse* response) override {
    return Unary(*context, "GenerateCases", *request, *response);
  }

  grpc::Status TestRules(grpc::ServerContext* context, const v1::TestRulesRequest* request,
                         v1::TestRulesResponse* response) override {
    return Unary(*context, "TestRules", *request, *response);
  }

 private:
  // Runs `relay` on the build that serves `solver` now, and holds on to that build until it ends.
  absl::Status OnRoute(grpc::ServerContext& context, CallRecord& record, const std::string& solver,
                       auto relay) {
    ASSIGN_OR_RETURN(const std::shared_ptr<const Build> build, catalog_.Find(solver));
    record.solver = solver;
    return relay(Route{pool_, *build, ceilings_, [&] { return context.IsCancelled(); }, &record,
                       [&](const absl::Status& status) { HangUp(context, status); }});
  }

  grpc::Status Call(grpc::ServerContext& context, const char* method, const std::string& solver,
                    auto relay) {
    return Serve(context, method,
                 [&](CallRecord& record) { return OnRoute(context, record, solver, relay); });
  }

  grpc::Status Unary(grpc::ServerContext& context, const char* method, const auto& request,
                     auto& response) {
    return Call(context, method, request.solver(), [&](const Route& route) {
      return RelayUnary(route, method, request.limits(), request, response);
    });
  }

  const Catalog& catalog_;
  WorkerPool& pool_;
  const Ceilings& ceilings_;
};

class PluginService final : public v1::PluginService::Service {
 public:
  explicit PluginService(Catalog& catalog) : catalog_(catalog) {}

  grpc::Status ListPlugins(grpc::ServerContext* context, const v1::ListPluginsRequest* /*request*/,
                           v1::ListPluginsResponse* response) override {
    return Serve(*context, "ListPlugins", [&](CallRecord& /*record*/) {
      *response = catalog_.Status();
      return absl::OkStatus();
    });
  }

  grpc::Status ReloadPlugins(grpc::ServerContext* context,
                             const v1::ReloadPluginsRequest* /*request*/,
                             v1::ReloadPluginsResponse* response) override {
    return Serve(*context, "ReloadPlugins", [&](CallRecord& /*record*/) {
      catalog_.Reload();
      const v1::ListPluginsResponse listed = catalog_.Status();
      *response->mutable_plugins() = listed.plugins();
      *response->mutable_folder_errors() = listed.folder_errors();
      return absl::OkStatus();
    });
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
