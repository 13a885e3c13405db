#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/target.h"
#include "puzzled/v1/plugin.pb.h"
#include "puzzled/v1/solver.pb.h"

namespace grpc {
class Channel;
}

namespace puzzled::client {

// Takes each response of a stream. An error cancels the call, and becomes its status.
template <typename Response>
using OnResponse = std::function<absl::Status(Response& response)>;

// Gives a stream its requests, on a thread of its own.
template <typename Request>
class RequestSource {
 public:
  virtual ~RequestSource() = default;
  // Waits for the next one. False at the end. An error cancels the call, and becomes its status.
  virtual absl::StatusOr<bool> Next(Request& request) = 0;
  // Makes Next return soon, now and from now on. Called from another thread.
  virtual void Interrupt() = 0;
};

// The daemon's RPCs. Thread-safe. The commands that use it need not include gRPC.
class Connection {
 public:
  // A private daemon loads `solver` alone, if there is one, and lasts as long as the connection.
  static absl::StatusOr<Connection> Open(const Target& target,
                                         const std::optional<std::string>& solver = std::nullopt);
  Connection(Connection&& other) noexcept;
  ~Connection();

  bool is_private() const;

  // How many daemons its addresses stand for, whether or not they are up. At least 1.
  size_t replicas() const;

  // For calls of the caller's own making.
  std::shared_ptr<grpc::Channel> channel() const;

  // Whether a private daemon has ended, or the last attempt to reach another has failed.
  bool IsLost() const;

  // Runs `attempt` again while it is UNAVAILABLE and a replica may yet take it, for a few seconds.
  absl::Status Retry(const std::function<absl::Status()>& attempt);

  // Each of these is one attempt. After `stop`, it is CANCELLED.
  absl::Status Solve(const v1::SolveRequest& request,
                     const OnResponse<v1::SolveResponse>& on_response);
  absl::Status Replay(RequestSource<v1::ReplayRequest>& requests,
                      const OnResponse<v1::ReplayResponse>& on_response,
                      const std::stop_token& stop = {});
  absl::Status ListCases(const v1::ListCasesRequest& request,
                         const OnResponse<v1::ListCasesResponse>& on_response);
  absl::Status Explore(const v1::ExploreRequest& request,
                       const OnResponse<v1::ExploreResponse>& on_response);
  absl::Status StreamHint(const v1::StreamHintRequest& request,
                          const OnResponse<v1::StreamHintResponse>& on_response);
  absl::Status StreamVerify(const v1::StreamVerifyRequest& request,
                            const OnResponse<v1::StreamVerifyResponse>& on_response);
  absl::Status Generate(const v1::GenerateRequest& request,
                        const OnResponse<v1::GenerateResponse>& on_response,
                        const std::stop_token& stop = {});

  // These retry by themselves.
  absl::StatusOr<v1::ListSolversResponse> ListSolvers();
  absl::StatusOr<v1::Solver> DescribeSolver(const std::string& name);
  absl::StatusOr<v1::AnalyzeResponse> Analyze(const v1::AnalyzeRequest& request);
  absl::StatusOr<v1::HintResponse> Hint(const v1::HintRequest& request);
  absl::StatusOr<v1::VerifyResponse> Verify(const v1::VerifyRequest& request);
  absl::StatusOr<v1::GenerateCasesResponse> GenerateCases(const v1::GenerateCasesRequest& request);
  absl::StatusOr<v1::TestRulesResponse> TestRules(const v1::TestRulesRequest& request);
  absl::StatusOr<v1::ListPluginsResponse> ListPlugins();
  absl::StatusOr<v1::ListPluginsResponse> ReloadPlugins();

 private:
  struct Parts;

  explicit Connection(const Target& target);

  std::unique_ptr<Parts> parts_;
};

}  // namespace puzzled::client
