#pragma once

#include <functional>

namespace puzzled::daemon {

// The threads that run calls. Thread-safe.
class Executor {
 public:
  virtual ~Executor() = default;

  // Has one of them run `work`, which must not block.
  virtual void Post(std::function<void()> work) = 0;

  // For one of those threads: runs `work` now, and lets it block.
  virtual void RunBlocking(const std::function<void()>& work) = 0;
};

}  // namespace puzzled::daemon
