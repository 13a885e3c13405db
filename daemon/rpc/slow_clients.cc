#include "daemon/rpc/slow_clients.h"

#include <algorithm>


namespace puzzled::daemon {

SlowClients::Ticket SlowClients::Add(std::shared_ptr<Stream> stream, uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  bytes_ += bytes;
  return entries_.insert(entries_.end(), {std::move(stream), bytes, Clock::now()});
}

void SlowClients::Remove(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  if (!ticket->ended) bytes_ -= ticket->bytes;
  entries_.erase(ticket);
}

void SlowClients::Sweep() {
  // In a burst of calls, each is slow for a moment.
  const Duration least_wait = std::min<Duration>(std::chrono::seconds(1), options_.patience);
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  for (Entry& entry : entries_) {
    const bool too_long = now - entry.since > options_.patience;
    const bool too_many = bytes_ > options_.most_bytes && now - entry.since > least_wait;
    if (!too_long && !too_many) break;
    if (std::exchange(entry.ended, true)) continue;
    bytes_ -= entry.bytes;
    entry.stream->HangUp(absl::ResourceExhaustedError(too_long ? options_.too_long : options_.too_many));
  }
}

}  // namespace puzzled::daemon
