#include "client/spread.h"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/match.h"
#include "common/mutex.h"
#include "common/overload.h"
#include "common/status_macros.h"

namespace puzzled::client {
namespace {

// While one part is slow, those after it may finish until they hold this much.
constexpr size_t kMaxUndeliveredBytes = size_t{32} << 20;
constexpr size_t kBytesOfEachPart = 512;

constexpr size_t kMaxPartsAtOnce = 512;

absl::StatusOr<Delivery> RunUntilAnswered(const Part& part, const std::stop_token& stop) {
  constexpr int kMaxFreshStarts = 3;
  constexpr auto kMaxPause = std::chrono::milliseconds(160);
  auto pause = std::chrono::milliseconds(20);
  int fresh_starts = 0;
  while (true) {
    absl::StatusOr<Delivery> delivery = part(stop);
    const absl::Status& status = delivery.status();
    if (stop.stop_requested()) return delivery;
    if (absl::IsUnavailable(status) && absl::StrContains(status.message(), kOverloaded)) {
      std::this_thread::sleep_for(pause);
      pause = std::min(2 * pause, kMaxPause);
    } else if (absl::IsDataLoss(status) && fresh_starts < kMaxFreshStarts) {
      ++fresh_starts;
    } else {
      return delivery;
    }
  }
}

class Spreader {
 public:
  Spreader(const Connection& connection, uint32_t threads)
      : connection_(connection), threads_(std::max(threads, 1U)) {}

  ~Spreader() {
    for (Slot& slot : slots_) slot.thread.request_stop();
  }

  absl::Status Run(const std::function<Part()>& next_part) {
    while (true) {
      while (HasRoom()) {
        Part part = next_part();
        if (part == nullptr) break;
        Start(std::move(part));
      }
      if (slots_.empty()) return absl::OkStatus();
      std::optional<absl::StatusOr<Delivery>> first = AwaitChange();
      if (!first) continue;
      RETURN_IF_ERROR(first->status());
      ASSIGN_OR_RETURN(const bool goes_on, (*first)->deliver());
      if (!goes_on) return absl::OkStatus();
    }
  }

 private:
  struct Slot {
    std::optional<absl::StatusOr<Delivery>> result;  // Guarded by the mutex.
    std::jthread thread;
  };

  static size_t BytesOf(const absl::StatusOr<Delivery>& result) {
    return kBytesOfEachPart + (result.ok() ? result->bytes : 0);
  }

  // A daemon runs a part on each thread, and lets as many wait. With several, those that wait keep
  // each one busy although the calls go to them in turn.
  bool HasRoom() {
    const size_t replicas = connection_.replicas();
    const size_t lanes = replicas == 1 ? threads_ : 2 * replicas * threads_;
    const MutexLock lock(mutex_);
    return running_ < std::min(lanes, kMaxPartsAtOnce) && held_bytes_ < kMaxUndeliveredBytes;
  }

  void Start(Part part) {
    Slot& slot = slots_.emplace_back();
    const MutexLock lock(mutex_);
    ++running_;
    slot.thread = std::jthread([this, &slot, part = std::move(part)](const std::stop_token& stop) {
      Finish(slot, RunUntilAnswered(part, stop));
    });
  }

  void Finish(Slot& slot, absl::StatusOr<Delivery> result) {
    const MutexLock lock(mutex_);
    --running_;
    held_bytes_ += BytesOf(result);
    slot.result = std::move(result);
    finished_.push_back(&slot);
    changed_.notify_one();
  }

  // Waits until a part has finished. Returns the result of the first, if that is there.
  std::optional<absl::StatusOr<Delivery>> AwaitChange() {
    MutexLock lock(mutex_);
    Slot& first = slots_.front();
    changed_.wait(lock.native(),
                  [&]() PUZZLED_REQUIRES(mutex_) { return first.result || !finished_.empty(); });
    for (Slot* slot : std::exchange(finished_, {})) slot->thread.join();
    if (!first.result) return std::nullopt;
    held_bytes_ -= BytesOf(*first.result);
    std::optional<absl::StatusOr<Delivery>> result = std::move(first.result);
    slots_.pop_front();
    return result;
  }

  const Connection& connection_;
  const size_t threads_;
  Mutex mutex_;
  std::condition_variable changed_;
  size_t running_ PUZZLED_GUARDED_BY(mutex_) = 0;
  size_t held_bytes_ PUZZLED_GUARDED_BY(mutex_) = 0;
  std::vector<Slot*> finished_ PUZZLED_GUARDED_BY(mutex_);  // And not yet joined.
  std::list<Slot> slots_;  // In order. Last, since their threads use the rest.
};

}  // namespace

absl::Status Spread(const Connection& connection, uint32_t threads,
                    const std::function<Part()>& next_part) {
  return Spreader(connection, threads).Run(next_part);
}

}  // namespace puzzled::client
