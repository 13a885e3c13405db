#include "daemon/rpc/event_loop.h"

#include <grpcpp/alarm.h>

#include <system_error>
#include <thread>
#include <utility>

#include "daemon/report/log.h"

namespace puzzled::daemon {
namespace {

using Handler = std::function<void(bool ok)>;

}  // namespace

void* EventLoop::Tag(Handler on_event) { return new Handler(std::move(on_event)); }

void EventLoop::Start() {
  const std::lock_guard lock(mutex_);
  AddSpare();
}

void EventLoop::Post(std::function<void()> work) {
  const auto alarm = std::make_shared<grpc::Alarm>();
  alarm->Set(queue(), gpr_time_0(GPR_CLOCK_MONOTONIC),
             Tag([alarm, work = std::move(work)](bool /*ok*/) { work(); }));
}

void EventLoop::RunBlocking(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  --listeners_;
  if (listeners_ == 0 && spares_ == 0 && threads_ < most_threads_) AddSpare();
  lock.unlock();
  nobody_listens_.notify_one();
  work();
  lock.lock();
  ++listeners_;
}

void EventLoop::AddSpare() {
  try {
    std::thread([this] {
      while (true) {
        AwaitTurn();
        TakeEvents();
      }
    }).detach();
    ++threads_;
    ++spares_;
  } catch (const std::system_error& error) {
    LogSoon("thread_refused", {{"error", error.what()}});
  }
}

void EventLoop::AwaitTurn() {
  std::unique_lock lock(mutex_);
  nobody_listens_.wait(lock, [this] { return listeners_ == 0; });
  --spares_;
  ++listeners_;
}

// Returns once another thread is listening, and this one is spare.
void EventLoop::TakeEvents() {
  while (true) {
    void* tag = nullptr;
    bool ok = false;
    queue_->Next(&tag, &ok);  // The queue is never shut down.
    (*std::unique_ptr<Handler>(static_cast<Handler*>(tag)))(ok);
    const std::lock_guard lock(mutex_);
    if (listeners_ == 1) continue;
    --listeners_;
    ++spares_;
    return;
  }
}

}  // namespace puzzled::daemon
