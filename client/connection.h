#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "puzzled/v1/plugin.pb.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

// Which daemon to talk to.
struct Target {
  std::string server;                            // Empty for a private one.
  std::vector<std::string> plugin_folders = {};  // For a private one.
};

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

// The daemon's RPCs. The only part of the client that includes gRPC.
class Connection {
 public:
  // A private daemon loads `solver` alone, if there is one, and lasts as long as the connection.
  static absl::StatusOr<Connection> Open(const Target& target,
                                         const std::optional<std::string>& solver = std::nullopt);
  Connection(Connection&& other) noexcept;
  ~Connection();

  // The limits to ask for, given those that the user set.
  v1::Limits WithDefaults(v1::Limits limits) const;

  absl::StatusOr<v1::ListSolversResponse> ListSolvers();
  absl::StatusOr<v1::Solver> DescribeSolver(const std::string& name);
  absl::Status Solve(const v1::SolveRequest& request,
                     const OnResponse<v1::SolveResponse>& on_response);
  absl::Status Replay(RequestSource<v1::ReplayRequest>& requests,
                      const OnResponse<v1::ReplayResponse>& on_response);
  absl::Status Explore(const v1::ExploreRequest& request,
                       const OnResponse<v1::ExploreResponse>& on_response);
  absl::StatusOr<v1::CheckResponse> Check(const v1::CheckRequest& request);
  absl::StatusOr<v1::ListPluginsResponse> ListPlugins();
  absl::StatusOr<v1::ListPluginsResponse> ReloadPlugins();

 private:
  struct Parts;

  Connection();

  std::unique_ptr<Parts> parts_;
};

}  // namespace puzzled::client
