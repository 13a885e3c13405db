#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <string>

#include "common/mutex.h"
#include "daemon/rpc/stream.h"

namespace puzzled::daemon {

// Reads and writes for calls that have no place, and so no lease to end them. It hangs up on a
// client that takes too long, and on the slowest when together they hold too much. Each function is
// Stream's of that name. Thread-safe.
class SlowClients {
 public:
  explicit SlowClients(Duration client_wait) : client_wait_(client_wait) {}

  // With `is_brief`, the client has at most 10 s.
  void ReadThen(const std::shared_ptr<Stream>& stream, bool is_brief,
                std::function<void(Stream::Received)> then);
  void WriteThen(const std::shared_ptr<Stream>& stream, std::string response,
                 std::function<void()> then);
  void Finish(const std::shared_ptr<Stream>& stream, Stream::Closing closing,
              std::function<void()> then = nullptr);

  // Call it often.
  void Sweep();

 private:
  struct Entry {
    std::shared_ptr<Stream> stream;
    uint64_t bytes;  // The most that the call holds meanwhile; 0 once it has been hung up on.
    Duration timeout;
    Clock::time_point since = Clock::now();
  };

  struct Waitlist {
    const char* const fault;
    uint64_t bytes = 0;
    std::list<Entry> entries = {};  // Oldest first.
  };

  // Returns the function that takes the call off the list again.
  std::function<void()> Enter(Waitlist SlowClients::* which, Entry entry);
  void Sweep(Waitlist& list) PUZZLED_REQUIRES(mutex_);

  const Duration client_wait_;
  Mutex mutex_;
  Waitlist reading_ PUZZLED_GUARDED_BY(mutex_) = {"the client did not send its request"};
  Waitlist writing_ PUZZLED_GUARDED_BY(mutex_) = {"the client did not read its answer"};
};

}  // namespace puzzled::daemon
