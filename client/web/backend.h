#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "client/connection.h"
#include "common/mutex.h"

namespace puzzled::client {

// How a gRPC call ended.
struct CallEnd {
  absl::Status status;
  std::string details = {};  // A serialized google.rpc.Status, or nothing.
};

// Makes any call to the daemon, on serialized messages. If the daemon is lost, a later call
// connects anew, or starts another private one. Thread-safe.
class Backend {
 public:
  struct Call {
    std::string path;
    bool streams;
    std::vector<std::string> requests;
    std::optional<Duration> timeout;

    // It is given a way to cancel the call, and then null before that way is gone.
    absl::FunctionRef<void(std::function<void()> cancel)> set_canceller;

    // An error cancels the call, and becomes its status.
    absl::FunctionRef<absl::Status(const std::string& response)> on_response;
  };

  Backend(Target target, Connection connection);

  CallEnd Make(const Call& call);

 private:
  std::shared_ptr<Connection> LiveConnection();

  const Target target_;
  Mutex mutex_;
  std::shared_ptr<Connection> connection_ PUZZLED_GUARDED_BY(mutex_);
  Clock::time_point opened_ PUZZLED_GUARDED_BY(mutex_) = Clock::now();
};

}  // namespace puzzled::client
