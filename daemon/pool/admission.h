#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mutex.h"
#include "common/units.h"

namespace puzzled::daemon {

// Says whether the client of a call has gone.
using Cancelled = std::function<bool()>;

class Admission;

// The right to run one call, until it is destroyed.
class Place {
 public:
  enum Kind {
    kRegular,
    kTrial,  // For a first try that is given up unless it ends at once.
  };

  Place(const Place&) = delete;
  Place& operator=(const Place&) = delete;
  ~Place();

  const std::string& solver() const { return solver_; }
  bool is_trial() const { return kind_ == kTrial; }

  // Exchanges the threads that it has for as many of those `wanted` as are free, but at least one.
  // `elsewhere` are in use outside any call. A trial has one thread, which is not counted.
  uint32_t TakeThreads(uint32_t wanted, uint32_t elsewhere = 0);
  void GiveUpThreads();

 private:
  friend class Admission;

  Place(Admission& admission, std::string solver, Kind kind)
      : admission_(admission), solver_(std::move(solver)), kind_(kind) {}

  Admission& admission_;
  const std::string solver_;
  const Kind kind_;
  bool is_part_ = false;
  uint32_t threads_ = 0;  // Changed only under the admission's mutex.
};

// Decides which calls may run. There are `max_calls` regular places, and half as many for trials,
// so that a small call need not wait for long ones. One solver can never take the last quarter of
// either kind. When a call ends, the next is taken from the solver with the fewest calls running.
// Nothing here blocks, so a call that waits needs no thread. Thread-safe.
class Admission {
 public:
  struct Options {
    int max_calls = 8;
    int max_queue = 256;  // For each solver; and as many again that wait for a trial.
    // Of all waiting calls together. Beyond it, or one solver's three quarters of it, only small
    // ones may wait.
    uint64_t max_queue_bytes = uint64_t{384} << 20;
    Duration max_wait = std::chrono::seconds(10);
    uint32_t threads = 1;  // For all calls together, except that each has at least one.

    int max_trials() const { return (max_calls + 1) / 2; }
    int places() const { return max_calls + max_trials(); }
  };

  struct Applicant {
    std::string solver;
    bool takes_trial = false;  // Whether a place for a trial will do.
    // Parts of a large job run one for each thread, so that they do not slow each other past their
    // time limits. As many may wait, behind all other calls.
    bool is_part = false;
    uint64_t bytes = 0;  // What it holds while it waits.
    Clock::time_point arrival = Clock::now();
    Cancelled cancelled = [] { return false; };
    // Hears once, on any thread, of its place or why there will be none. It must not block.
    std::function<void(absl::StatusOr<std::unique_ptr<Place>>)> on_decision = nullptr;
  };

  struct Counts {
    int running = 0;
    int queued = 0;
  };

  explicit Admission(const Options& options) : options_(options) {}

  const Options& options() const { return options_; }

  // A place if one is free now, a regular one by preference; or null.
  std::unique_ptr<Place> TryEnter(const std::string& solver, bool takes_trial);

  // Queues a call. If it is refused, `on_decision` gets UNAVAILABLE, with the name of the limit.
  void Apply(Applicant applicant);

  // Turns away those that are cancelled or have waited too long. Call it often.
  void Sweep();

  // Whether a call that waits for a regular place would get it if `solver` gave one up.
  bool IsWanted(const std::string& solver) const;

  // Refuses new calls from now on.
  void Close();

  Counts counts() const;

 private:
  friend class Place;

  struct Solver {
    // Both by Place::Kind. Those that wait for a trial take a regular place too.
    std::array<int, 2> running = {};
    std::array<std::deque<Applicant>, 2> waiting = {};

    // The queue whose first call is next for a place of that kind; null if there is none.
    std::deque<Applicant>* NextFor(Place::Kind kind);
  };

  struct Decision {
    Applicant applicant;
    absl::StatusOr<std::unique_ptr<Place>> place;
  };

  void Leave(const Place& place);

  absl::StatusOr<std::unique_ptr<Place>> Decide(const Applicant& applicant)
      PUZZLED_REQUIRES(mutex_);
  std::unique_ptr<Place> Admit(const std::string& solver, bool takes_trial)
      PUZZLED_REQUIRES(mutex_);
  std::optional<Decision> AdmitNext(Place::Kind kind) PUZZLED_REQUIRES(mutex_);
  std::unique_ptr<Place> AdmitPart(const std::string& solver) PUZZLED_REQUIRES(mutex_);
  std::optional<Decision> AdmitNextPart() PUZZLED_REQUIRES(mutex_);
  absl::Status CheckRoomToWait(const Applicant& applicant) PUZZLED_REQUIRES(mutex_);
  bool IsWithinShare(const Solver& solver, Place::Kind kind) const PUZZLED_REQUIRES(mutex_);
  int Capacity(Place::Kind kind) const PUZZLED_REQUIRES(mutex_);
  void ForgetIdleSolvers() PUZZLED_REQUIRES(mutex_);

  const Options options_;
  mutable Mutex mutex_;
  std::map<std::string, Solver> solvers_ PUZZLED_GUARDED_BY(mutex_);
  std::array<int, 2> running_ PUZZLED_GUARDED_BY(mutex_) = {};  // By Place::Kind.
  std::deque<Applicant> waiting_parts_ PUZZLED_GUARDED_BY(mutex_);
  uint32_t running_parts_ PUZZLED_GUARDED_BY(mutex_) = 0;
  uint64_t queued_bytes_ PUZZLED_GUARDED_BY(mutex_) = 0;
  uint32_t threads_in_use_ PUZZLED_GUARDED_BY(mutex_) = 0;
  bool closed_ PUZZLED_GUARDED_BY(mutex_) = false;
};

}  // namespace puzzled::daemon
