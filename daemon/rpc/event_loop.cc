#include "daemon/rpc/event_loop.h"

#include <grpcpp/alarm.h>

#include <system_error>
#include <thread>
#include <utility>

#include "daemon/report/log.h"

namespace puzzled::daemon {

using Handler = std::function<void(bool ok)>;

void* EventLoop::Tag(Handler on_event) { return new Handler(std::move(on_event)); }

void EventLoop::Start() {
  const std::lock_guard lock(mutex_);
  AddThread();
}

void EventLoop::Post(std::function<void()> work) {
  const auto alarm = std::make_shared<grpc::Alarm>();
  alarm->Set(queue(), gpr_time_0(GPR_CLOCK_MONOTONIC),
             Tag([alarm, work = std::move(work)](bool /*ok*/) { work(); }));
}

void EventLoop::RunBlocking(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  ++blocked_;
  if (blocked_ >= threads_ && threads_ < most_threads_) AddThread();
  lock.unlock();
  work();
  lock.lock();
  --blocked_;
}

void EventLoop::AddThread() {
  try {
    std::thread([this] { TakeEvents(); }).detach();
    ++threads_;
  } catch (const std::system_error& error) {
    LogSoon("thread_refused", {{"error", error.what()}});
  }
}

void EventLoop::TakeEvents() {
  void* tag = nullptr;
  bool ok = false;
  while (queue_->Next(&tag, &ok)) {
    const std::unique_ptr<Handler> handler(static_cast<Handler*>(tag));
    (*handler)(ok);
  }
}

}  // namespace puzzled::daemon
