#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "daemon/rpc/slow_clients.h"
#include "daemon/rpc/stream.h"

namespace puzzled::daemon {

// grpc.health.v1.Health. gRPC's own service has threads that take turns with ours at the sockets,
// which would cost every call two further wake-ups. Thread-safe.
class Health {
 public:
  static constexpr char kCheckPath[] = "/grpc.health.v1.Health/Check";
  static constexpr char kWatchPath[] = "/grpc.health.v1.Health/Watch";

  // `unstarted` holds a call until its request has come. The daemon as a whole, "", is serving.
  explicit Health(SlowClients& unstarted) : unstarted_(unstarted) {}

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
  };

  void Answer(const std::shared_ptr<Stream>& stream, const Stream::Received& request, bool watches);

  // These need mutex_.
  int StatusOf(const std::string& service) const;
  void Update(Watcher& watcher) const;

  SlowClients& unstarted_;
  std::mutex mutex_;  // Guards all below.
  std::map<std::string, bool> serving_ = {{"", true}};
  bool shut_down_ = false;
  std::list<Watcher> watchers_;
};

}  // namespace puzzled::daemon
