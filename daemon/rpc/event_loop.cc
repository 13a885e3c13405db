#include "daemon/rpc/event_loop.h"

#include <grpcpp/alarm.h>
#include <sys/resource.h>

#include <system_error>
#include <thread>
#include <utility>

#include "common/log.h"

namespace puzzled::daemon {
namespace {

using Handler = std::function<void(bool ok)>;

// While calls are coming, a spare thread looks this often whether anyone is listening. That costs
// less than waking it, or setting a timer, for each call.
constexpr auto kLookoutInterval = std::chrono::milliseconds(1);
constexpr auto kLookoutTime = std::chrono::milliseconds(20);

// The times that this thread has gone to sleep.
int64_t CountSleeps() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

}  // namespace

void* EventLoop::Tag(Handler on_event) { return new Handler(std::move(on_event)); }

void EventLoop::Start() {
  const MutexLock lock(mutex_);
  AddSpare();
}

void EventLoop::Post(std::function<void()> work) {
  const auto alarm = std::make_shared<grpc::Alarm>();
  alarm->Set(queue(), gpr_time_0(GPR_CLOCK_MONOTONIC),
             Tag([alarm, work = std::move(work)](bool /*ok*/) { work(); }));
}

void EventLoop::RunBlocking(const std::function<void()>& work) {
  // If this call was already waiting when the last one ended, others probably are too.
  thread_local int64_t sleeps_after_last_call = -1;
  const bool backlog = CountSleeps() == sleeps_after_last_call;

  MutexLock lock(mutex_);
  if (--listeners_ == 0) {
    if (spares_ == 0 && threads_ < max_threads_) AddSpare();
    last_call_ = Clock::now();
    if (backlog || spare_sleeps_) wake_spare_.notify_one();
  }
  lock.Unlock();
  work();
  sleeps_after_last_call = CountSleeps();
  lock.Lock();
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
  const MutexLock first(first_spare_);
  MutexLock lock(mutex_);
  while (listeners_ > 0) {
    spare_sleeps_ = Clock::now() - last_call_ > kLookoutTime;
    wake_spare_.wait_for(lock.native(), spare_sleeps_ ? kMaxDuration : kLookoutInterval);
    spare_sleeps_ = false;
  }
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
    const MutexLock lock(mutex_);
    if (listeners_ == 1) continue;
    --listeners_;
    ++spares_;
    return;
  }
}

}  // namespace puzzled::daemon
