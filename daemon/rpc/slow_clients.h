#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "daemon/rpc/stream.h"

namespace puzzled::daemon {

// Calls that wait for their client while they have no place, and so no lease to end them. It hangs
// up on those that wait too long, and on the oldest when together they hold too much. Thread-safe.
class SlowClients {
 private:
  struct Entry {
    std::shared_ptr<Stream> stream;
    uint64_t bytes;
    Clock::time_point since;
    bool ended = false;
  };

 public:
  struct Options {
    Duration patience;
    uint64_t most_bytes;
    // What each of the two kinds of client is told.
    std::string too_long;
    std::string too_many;
  };

  using Ticket = std::list<Entry>::iterator;

  explicit SlowClients(Options options) : options_(std::move(options)) {}

  // `bytes` is the most that the call holds meanwhile. Every ticket must be given back.
  Ticket Add(std::shared_ptr<Stream> stream, uint64_t bytes);
  void Remove(Ticket ticket);

  // Call it often.
  void Sweep();

 private:
  const Options options_;
  std::mutex mutex_;          // Guards all below.
  std::list<Entry> entries_;  // Oldest first.
  uint64_t bytes_ = 0;        // Of those that have not been ended.
};

}  // namespace puzzled::daemon
