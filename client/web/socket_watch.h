#pragma once

#include <functional>
#include <map>

#include "common/mutex.h"
#include "common/units.h"

namespace puzzled::client {

// Looks after the sockets of threads that block. It shuts down one that has waited too long, and
// tells of one whose client has hung up. Thread-safe.
class SocketWatch {
 public:
  // How often to call Check.
  static constexpr std::chrono::milliseconds kInterval{50};

  // A socket, for as long as this lives.
  class Entry {
   public:
    Entry(SocketWatch& watch, int socket);
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry();

    void SetDeadline(Clock::time_point deadline);
    void ClearDeadline() { SetDeadline(Clock::time_point::max()); }

    // It must be quick, and may be called more than once.
    void OnHangUp(std::function<void()> callback);

   private:
    SocketWatch& watch_;
    const int socket_;
  };

  size_t size() const;
  void Check();

 private:
  struct Watched {
    Clock::time_point deadline = Clock::time_point::max();
    std::function<void()> on_hang_up;
  };

  mutable Mutex mutex_;
  std::map<int, Watched> sockets_ PUZZLED_GUARDED_BY(mutex_);
};

}  // namespace puzzled::client
