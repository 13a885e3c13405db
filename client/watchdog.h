#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>

#include "common/mutex.h"
#include "common/units.h"

namespace grpc {
class Channel;
class ClientContext;
}  // namespace grpc

namespace puzzled::client {

// Cancels the calls to a daemon that has frozen. A deadline cannot do that, since a sound call may
// wait in a queue, or for its input, for any time. So while a call is silent, this asks its daemon
// for its health, which that answers however busy it is. Thread-safe.
class Watchdog {
 private:
  struct Call {
    grpc::ClientContext& context;
    Clock::time_point last_heard = Clock::now();
    bool cancelled = false;
  };

 public:
  // Watches one call for as long as it lives.
  class Watch {
   public:
    Watch(Watchdog& watchdog, grpc::ClientContext& context);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    void NoteResponse() const;
    bool found_frozen() const;

   private:
    Watchdog& watchdog_;
    std::list<Call>::iterator call_;
  };

  // Gives a channel to the daemon at a call's peer, or null. On a slow link it must have its own
  // connection, or the question would wait behind the call's data.
  using ChannelToPeer = std::function<std::shared_ptr<grpc::Channel>(const std::string& peer)>;

  // `timeout` is how long the daemon may leave the question unanswered. With zero, none is asked.
  Watchdog(Duration timeout, ChannelToPeer channel_to_peer);

  Duration timeout() const { return timeout_; }

 private:
  void Run(const std::stop_token& stop);
  bool IsFrozen(const std::string& peer, const std::stop_token& stop);
  bool Answers(const std::shared_ptr<grpc::Channel>& channel, const std::stop_token& stop) const;

  const Duration timeout_;
  const ChannelToPeer channel_to_peer_;
  std::map<std::string, std::shared_ptr<grpc::Channel>> channels_;  // By peer. The thread's own.
  Mutex mutex_;
  std::list<Call> calls_ PUZZLED_GUARDED_BY(mutex_);
  std::condition_variable_any stopped_;
  std::jthread thread_;
};

}  // namespace puzzled::client
