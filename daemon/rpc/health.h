#pragma once

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "common/mutex.h"
#include "daemon/rpc/slow_clients.h"
#include "daemon/rpc/stream.h"

namespace puzzled::daemon {

// grpc.health.v1.Health. gRPC's own service has threads that take turns with ours at the sockets,
// which would cost every call two further wake-ups. Thread-safe.
class Health {
 public:
  static constexpr char kService[] = "grpc.health.v1.Health";
  static constexpr char kCheckPath[] = "/grpc.health.v1.Health/Check";
  static constexpr char kWatchPath[] = "/grpc.health.v1.Health/Watch";

  // The daemon as a whole, "", is serving.
  explicit Health(SlowClients& clients) : clients_(clients) {}

  void Set(const std::string& service, bool serving);

  // Every service stops serving, for good.
  void Shutdown();

  // Takes a call of Check, or of Watch.
  void Begin(const std::shared_ptr<Stream>& stream, bool watches);

  // Tells the watchers what has changed. Call it often.
  void Sweep();

 private:
  struct Watcher {
    std::shared_ptr<Stream> stream;
    std::string service;
    std::optional<int> last_sent = std::nullopt;
    std::shared_ptr<std::atomic<bool>> sending = std::make_shared<std::atomic<bool>>(false);
  };

  void Answer(const std::shared_ptr<Stream>& stream, const Stream::Received& request, bool watches);

  int StatusOf(const std::string& service) const PUZZLED_REQUIRES(mutex_);
  void Update(Watcher& watcher) const PUZZLED_REQUIRES(mutex_);

  SlowClients& clients_;
  Mutex mutex_;
  std::map<std::string, bool> serving_ PUZZLED_GUARDED_BY(mutex_) = {{"", true}};
  bool shut_down_ PUZZLED_GUARDED_BY(mutex_) = false;
  std::list<Watcher> watchers_ PUZZLED_GUARDED_BY(mutex_);
};

}  // namespace puzzled::daemon
