#pragma once

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "daemon/rpc/slow_clients.h"
#include "daemon/rpc/stream.h"

namespace puzzled::daemon {

// gRPC's server reflection, from the descriptors that are linked in. gRPC's own service takes a
// thread for each call, for as long as the client keeps it open. Thread-safe.
class Reflection {
 public:
  // Two names for the same messages. Only the first has a descriptor here.
  static constexpr char kService[] = "grpc.reflection.v1alpha.ServerReflection";
  static constexpr std::array kPaths = {
      "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
      "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"};

  Reflection(std::vector<std::string> services, SlowClients& clients)
      : services_(std::move(services)), clients_(clients) {}

  // Answers the requests of a call, from the next one on.
  void Serve(const std::shared_ptr<Stream>& stream) const;

 private:
  absl::StatusOr<std::string> Answer(const std::string& bytes) const;

  const std::vector<std::string> services_;
  SlowClients& clients_;
};

}  // namespace puzzled::daemon
