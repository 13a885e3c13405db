// Relays carry one RPC between a client and a plugin. They hold the plugin to the protocol, and
// speak for it when it had to be killed. They know messages, but not gRPC.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "daemon/call_record.h"
#include "daemon/pool/worker_call.h"
#include "puzzled/v1/call_context.pb.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::daemon {

// A plugin build that has described itself.
struct Build {
  std::shared_ptr<PluginImage> image;
  v1::Solver description;
};

// The most that any call is granted.
struct Ceilings {
  Duration time = std::chrono::minutes(1);
  uint64_t memory = uint64_t{1} << 30;
  uint32_t threads = 1;
  uint64_t path_steps = 100'000;
  uint64_t request_size = uint64_t{1} << 20;
  Duration client_wait = std::chrono::minutes(5);
  Duration load_time = std::chrono::seconds(5);
  std::string cache_folder = {};  // Empty for none.
  bool transient = false;         // The daemon ends with its one client.
};

// Where a call is to run, and for whom.
struct Route {
  WorkerPool& pool;
  const Build& build;
  const Ceilings& ceilings;
  Cancelled cancelled;
  CallRecord* record;                                          // For the relay to add to.
  std::function<void(const absl::Status&)> hang_up = nullptr;  // See Lease::Terms.
  bool needs_place = true;  // The daemon's own calls do not queue.
};

// Sends a response; false if the client has gone. The `last` may wait to leave with the status.
template <typename Response>
using Write = std::function<bool(const Response& response, bool last)>;

absl::Status RelaySolve(const Route& route, const v1::SolveRequest& request,
                        const Write<v1::SolveResponse>& write);

// `request` is the first; `read` replaces it with the next, or returns false at the end.
absl::Status RelayReplay(const Route& route, v1::ReplayRequest& request,
                         const std::function<bool(v1::ReplayRequest&)>& read,
                         const Write<v1::ReplayResponse>& write);

absl::Status RelayExplore(const Route& route, const v1::ExploreRequest& request,
                          const Write<v1::ExploreResponse>& write);

absl::Status RelayGenerate(const Route& route, const v1::GenerateRequest& request,
                           const Write<v1::GenerateResponse>& write);

// For a method with one response. A spent budget is RESOURCE_EXHAUSTED.
absl::Status RelayUnary(const Route& route, const std::string& method, const v1::Limits& limits,
                        const google::protobuf::MessageLite& request,
                        google::protobuf::MessageLite& response);

// The rest is what relays share.

// These refuse what the plugin lacks, and might ignore. An empty name asks for nothing.
absl::Status CheckStrategy(const v1::Solver& solver, const std::string& strategy);
absl::Status CheckFormat(const v1::Solver& solver, const std::string& format);
absl::Status CheckFeature(const v1::Solver& solver, absl::string_view feature);

// Of one message.
absl::Status CheckSize(size_t bytes, const Ceilings& ceilings);

// The lower of what was asked and the ceilings.
absl::StatusOr<v1::CallContext> Grant(const v1::Limits& asked, const Route& route);

// UNIMPLEMENTED if the build lacks `method`. Lowers the threads in `context` to those that are
// free.
absl::StatusOr<std::unique_ptr<WorkerCall>> StartCall(const Route& route, const std::string& method,
                                                      v1::CallContext& context,
                                                      const google::protobuf::MessageLite& request);

// Sends a response that is not the last, off the plugin's clock.
template <typename Response>
absl::Status Forward(WorkerCall& call, const Write<Response>& write, const Response& response) {
  const bool sent = call.WaitForClient([&] { return write(response, /*last=*/false); });
  return sent ? absl::OkStatus() : absl::CancelledError();
}

// Rejects the call if `bytes` are not a valid `response`.
absl::Status ParseResponse(WorkerCall& call, absl::string_view bytes,
                           google::protobuf::MessageLite& response);

}  // namespace puzzled::daemon
