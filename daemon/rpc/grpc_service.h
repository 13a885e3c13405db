#pragma once

#include <grpcpp/impl/service_type.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "daemon/rpc/event_loop.h"
#include "daemon/rpc/stream.h"

namespace puzzled::daemon {

// A gRPC service whose calls all arrive as Streams. gRPC's generated services would give each call
// a thread and parse its request before the daemon could refuse it.
class GrpcService final : public grpc::Service {
 public:
  using OnCall = std::function<void(size_t method, std::shared_ptr<Stream> stream)>;

  // Each path is "/package.Service/Method".
  explicit GrpcService(std::vector<std::string> paths);

  const std::string& path(size_t method) const { return paths_[method]; }

  // Call it once the server has started. `on_call` gets the index of the method's path.
  void Start(EventLoop& loop, uint64_t max_request_size, OnCall on_call);

 private:
  void AwaitCall(size_t method);

  const std::vector<std::string> paths_;
  EventLoop* loop_ = nullptr;
  uint64_t max_request_size_ = 0;
  OnCall on_call_;
};

}  // namespace puzzled::daemon
