#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <thread>
#include <utility>

#include "common/mutex.h"

namespace puzzled::client {

// Converts large messages, one at a time. So they hold up no small call, and the memory that a
// conversion takes is needed once. Thread-safe. It must last as long as the process.
class SideThread {
 public:
  SideThread() {
    std::thread([this] { Work(); }).detach();
  }

  // Runs `task` at once, unless it is about many bytes.
  void Run(size_t bytes, std::function<void()> task) {
    constexpr size_t kFewBytes = 64 << 10;
    if (bytes <= kFewBytes) {
      task();
      return;
    }
    const MutexLock lock(mutex_);
    tasks_.push_back(std::move(task));
    added_.notify_one();
  }

 private:
  [[noreturn]] void Work() {
    while (true) TakeTask()();
  }

  std::function<void()> TakeTask() {
    MutexLock lock(mutex_);
    added_.wait(lock.native(), [this]() PUZZLED_REQUIRES(mutex_) { return !tasks_.empty(); });
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
  }

  Mutex mutex_;
  std::condition_variable added_;
  std::deque<std::function<void()>> tasks_ PUZZLED_GUARDED_BY(mutex_);
};

}  // namespace puzzled::client
