#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/connection.h"
#include "common/mutex.h"

namespace grpc {
class CompletionQueue;
}

namespace puzzled::client {

// How a gRPC call ended.
struct CallEnd {
  absl::Status status;
  std::string details = {};  // A serialized google.rpc.Status, or nothing.
};

// Makes any call to the daemon, on serialized messages, and does not wait for it. A call that a
// replica loses goes to another, unless it has given more than progress. If the daemon is lost, a
// later call first connects anew, or starts another private one. Thread-safe. It must last as long
// as the process.
class Backend {
 public:
  // The callbacks come on the backend's thread, and must be quick.
  struct Call {
    std::string path;
    bool streams;
    std::vector<std::string> requests;
    std::optional<Duration> timeout;

    // Whether a response is of a kind that may come again.
    std::function<bool(const std::string& response)> is_progress;

    // Nothing more comes until `go_on` is called. To drop that is to cancel the call.
    std::function<void(std::string response, std::function<void()> go_on)> on_response;

    // Not after the response of a unary call.
    std::function<void(const CallEnd& end)> on_end;
  };

  Backend(Target target, Connection connection);
  ~Backend();

  // Returns a way to cancel it, which is harmless once it has ended.
  std::function<void()> Start(Call call);

 private:
  class Attempts;

  std::shared_ptr<Connection> LiveConnection();

  const Target target_;
  const std::unique_ptr<grpc::CompletionQueue> queue_;
  Mutex mutex_;
  std::shared_ptr<Connection> connection_ PUZZLED_GUARDED_BY(mutex_);
  Clock::time_point opened_ PUZZLED_GUARDED_BY(mutex_) = Clock::now();
};

}  // namespace puzzled::client
