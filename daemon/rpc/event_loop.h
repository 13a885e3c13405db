#pragma once

#include <grpcpp/completion_queue.h>

#include <functional>
#include <memory>
#include <mutex>

#include "daemon/rpc/executor.h"

namespace puzzled::daemon {

// The threads that take gRPC's events. The one that takes a request also runs the call, which saves
// a small call a hop; another thread is started whenever that would leave none to listen. It is
// never destroyed, since its threads never end.
class EventLoop final : public Executor {
 public:
  // `most_threads` must be more than the calls that can block at once.
  EventLoop(std::unique_ptr<grpc::ServerCompletionQueue> queue, int most_threads)
      : queue_(std::move(queue)), most_threads_(most_threads) {}

  // Call it once the server has started.
  void Start();

  grpc::ServerCompletionQueue* queue() { return queue_.get(); }

  // A tag for one operation on the queue. `on_event` hears whether the operation succeeded.
  static void* Tag(std::function<void(bool ok)> on_event);

  void Post(std::function<void()> work) override;
  void RunBlocking(const std::function<void()>& work) override;

 private:
  void AddThread();  // Needs mutex_.
  void TakeEvents();

  const std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  const int most_threads_;
  std::mutex mutex_;  // Guards the next two.
  int threads_ = 0;
  int blocked_ = 0;
};

}  // namespace puzzled::daemon
