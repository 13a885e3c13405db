#include "daemon/rpc/slow_clients.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace puzzled::daemon {
namespace {

constexpr uint64_t kMaxWaitlistBytes = uint64_t{128} << 20;  // For each list.
constexpr uint64_t kBytesOfACall = uint64_t{16} << 10;       // About what gRPC keeps for one.
constexpr Duration kBriefWait = std::chrono::seconds(10);

// In a burst of calls, each is slow for a moment.
constexpr Duration kMinWait = std::chrono::seconds(1);

}  // namespace

void SlowClients::ReadThen(const std::shared_ptr<Stream>& stream, bool is_brief,
                           std::function<void(Stream::Received)> then) {
  const Duration timeout = is_brief ? std::min(client_wait_, kBriefWait) : client_wait_;
  stream->ReadThen([leave = Enter(&SlowClients::reading_, {stream, kStreamWindow, timeout}),
                    then = std::move(then)](Stream::Received request) {
    leave();
    then(std::move(request));
  });
}

void SlowClients::WriteThen(const std::shared_ptr<Stream>& stream, std::string response,
                            std::function<void()> then) {
  const auto leave =
      Enter(&SlowClients::writing_, {stream, kBytesOfACall + response.size(), client_wait_});
  stream->WriteThen(std::move(response), [leave, then = std::move(then)] {
    leave();
    then();
  });
}

void SlowClients::Finish(const std::shared_ptr<Stream>& stream, Stream::Closing closing,
                         std::function<void()> then) {
  uint64_t bytes = kBytesOfACall;
  for (const std::string& response : closing.responses) bytes += response.size();
  const auto leave = Enter(&SlowClients::writing_, {stream, bytes, client_wait_});
  stream->Finish(std::move(closing), [leave, then = std::move(then)] {
    leave();
    if (then) then();
  });
}

std::function<void()> SlowClients::Enter(Waitlist SlowClients::* which, Entry entry) {
  const MutexLock lock(mutex_);
  Waitlist& list = this->*which;
  list.bytes += entry.bytes;
  const auto entered = list.entries.insert(list.entries.end(), std::move(entry));
  return [this, &list, entered] {
    const MutexLock relock(mutex_);
    list.bytes -= entered->bytes;
    list.entries.erase(entered);
  };
}

void SlowClients::Sweep() {
  const MutexLock lock(mutex_);
  Sweep(reading_);
  Sweep(writing_);
}

void SlowClients::Sweep(Waitlist& list) {
  const Clock::time_point now = Clock::now();
  for (Entry& entry : list.entries) {
    const bool too_long = now - entry.since > entry.timeout;
    const bool too_many = list.bytes > kMaxWaitlistBytes && now - entry.since > kMinWait;
    if (entry.bytes == 0 || (!too_long && !too_many)) continue;
    list.bytes -= std::exchange(entry.bytes, 0);
    const std::string why =
        too_long ? absl::StrCat(" within ", FormatDuration(entry.timeout), " (--max-client-wait ",
                                FormatDuration(client_wait_), ")")
                 : ", and too many other calls are waiting likewise";
    entry.stream->HangUp(absl::ResourceExhaustedError(list.fault + why));
  }
}

}  // namespace puzzled::daemon
