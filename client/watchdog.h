#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>

#include "common/units.h"

namespace grpc {
class Channel;
class ClientContext;
}  // namespace grpc

namespace puzzled::client {

// Cancels the calls to a daemon that has frozen. A deadline cannot do that, since a sound call may
// wait in a queue, or for its input, for any time. So while a call lasts, this asks the daemon for
// its health, which it answers however busy it is. Thread-safe.
class Watchdog {
 private:
  struct Call {
    grpc::ClientContext& context;
    std::shared_ptr<grpc::Channel> channel;
    Clock::time_point start = Clock::now();
    bool cancelled = false;
  };

 public:
  // Watches one call for as long as it lives.
  class Watch {
   public:
    Watch(Watchdog& watchdog, grpc::ClientContext& context, std::shared_ptr<grpc::Channel> channel);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    bool found_frozen() const;

   private:
    Watchdog& watchdog_;
    std::list<Call>::iterator call_;
  };

  // `patience` is how long the daemon may leave the question unanswered. With zero, nothing is
  // asked.
  explicit Watchdog(Duration patience);

  Duration patience() const { return patience_; }

 private:
  void Run(const std::stop_token& stop);
  bool Answers(const std::shared_ptr<grpc::Channel>& channel, const std::stop_token& stop) const;

  const Duration patience_;
  std::mutex mutex_;
  std::list<Call> calls_;  // Guarded by mutex_. The oldest first.
  std::condition_variable_any stopped_;
  std::jthread thread_;
};

}  // namespace puzzled::client
