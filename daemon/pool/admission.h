#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "common/units.h"

namespace puzzled::daemon {

// Says whether the client of a call has gone. Called on that call's thread alone.
using Cancelled = std::function<bool()>;

// Decides which calls may run. There is a fixed number of places, of which one solver can never
// take the last quarter. A freed place goes to the waiting solver that has the fewest. Thread-safe.
class Admission {
 public:
  struct Options {
    int max_calls = 8;
    int max_queue = 256;  // For each solver.
    Duration max_wait = std::chrono::seconds(10);
    uint32_t threads = 1;  // For all calls together, except that each has at least one.
  };

  struct Grant {
    std::string solver;
    uint32_t threads;
  };

  // Held until it is reset or destroyed.
  using Place = std::shared_ptr<const Grant>;

  explicit Admission(const Options& options) : options_(options) {}

  // Waits for a place. UNAVAILABLE, naming the limit, if the queue is full or too slow.
  absl::StatusOr<Place> Enter(const std::string& solver, const Cancelled& cancelled,
                              uint32_t threads_wanted = 1);

  // Whether a waiting call would get the place if `solver` gave one up.
  bool IsWanted(const std::string& solver);

  // Refuses new calls, and waits up to `patience` for the others to end.
  void Drain(Duration patience);

 private:
  struct Waiter {
    const std::string& solver;
    std::condition_variable wake = {};
    bool admitted = false;
  };

  void Leave(const Grant& grant);

  // These need mutex_.
  absl::Status Wait(const std::string& solver, const Cancelled& cancelled,
                    std::unique_lock<std::mutex>& lock);
  int Running(const std::string& solver) const;
  bool IsWithinShare(const std::string& solver) const;
  void Admit(const std::string& solver);

  const Options options_;
  std::mutex mutex_;  // Guards all below.
  std::map<std::string, int> running_;
  int total_ = 0;
  uint32_t threads_in_use_ = 0;
  std::list<Waiter*> waiters_;  // Oldest first.
  bool draining_ = false;
  std::condition_variable emptied_;
};

}  // namespace puzzled::daemon
