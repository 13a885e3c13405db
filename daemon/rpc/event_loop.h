#pragma once

#include <grpcpp/completion_queue.h>

#include <condition_variable>
#include <functional>
#include <memory>

#include "common/mutex.h"
#include "common/units.h"
#include "daemon/rpc/executor.h"

namespace puzzled::daemon {

// The threads that take gRPC's events and run the calls. Waking a thread costs as much as a small
// search does. So one thread listens at a time, and runs the call that it takes itself. A spare
// thread takes its turn if that call is not over in a moment, or if others are waiting. The loop is
// never destroyed, since its threads never end.
class EventLoop final : public Executor {
 public:
  // `max_threads` must be more than the calls that can block at once.
  EventLoop(std::unique_ptr<grpc::ServerCompletionQueue> queue, int max_threads)
      : queue_(std::move(queue)), max_threads_(max_threads) {}

  // Call it once the server has started.
  void Start();

  grpc::ServerCompletionQueue* queue() { return queue_.get(); }

  // A tag for one operation on the queue. `on_event` hears whether the operation succeeded.
  static void* Tag(std::function<void(bool ok)> on_event);

  void Post(std::function<void()> work) override;
  void RunBlocking(const std::function<void()>& work) override;

 private:
  void AddSpare() PUZZLED_REQUIRES(mutex_);
  void AwaitTurn();
  void TakeEvents();

  const std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  const int max_threads_;
  Mutex first_spare_;  // Held by the one spare thread that looks out for its turn.
  Mutex mutex_;
  std::condition_variable wake_spare_;
  // Whether that thread sleeps until it is woken, since no call has come for a while.
  bool spare_sleeps_ PUZZLED_GUARDED_BY(mutex_) = false;
  Clock::time_point last_call_ PUZZLED_GUARDED_BY(mutex_);
  int threads_ PUZZLED_GUARDED_BY(mutex_) = 0;
  int spares_ PUZZLED_GUARDED_BY(mutex_) = 0;
  int listeners_ PUZZLED_GUARDED_BY(mutex_) = 0;  // Threads that are neither spare nor blocked.
};

}  // namespace puzzled::daemon
