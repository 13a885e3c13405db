#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>

#include "absl/functional/function_ref.h"
#include "puzzled/abi.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

// Who keeps the shared tables.
struct TableHome {
  const puzzled_table_host* host = nullptr;  // Null if this process has to keep its own.
  // Above zero if this process ends with the call. It then has this long, after a time limit, to
  // save a table that is not finished.
  std::chrono::nanoseconds time_to_save = {};
  // For a search that has a share of a call's threads: all of them, since the others will be
  // waiting for the same table.
  uint32_t build_threads = 0;
};

// How far the build of a table has come.
struct TableProgress {
  Steps depth;
  uint64_t states;
  uint64_t max_states;
  std::chrono::nanoseconds elapsed;
};

// What to tell whoever waits for a search.
struct Progress {
  uint64_t expanded = 0;
  uint64_t peak_memory = 0;
  std::chrono::nanoseconds elapsed = {};
  Steps lower_bound = 0;
  bool weighted = false;
  std::optional<TableProgress> table = std::nullopt;  // The one that it is waiting for.
};

// The tables that this process is building now.
inline std::atomic<int> tables_being_built = 0;

// The time and memory that a search may use, and the record of what it has used. It is also how a
// search hears that it was cancelled. It stays stopped until Resume. For one thread.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;

  struct Limits {
    std::optional<Clock::duration> time = std::nullopt;
    uint64_t memory = std::numeric_limits<uint64_t>::max();
    uint32_t threads = 1;
    uint64_t expansions = std::numeric_limits<uint64_t>::max();
    TableHome table_home = {};
  };

  // kUnfinished stops no budget. It marks what is not known yet, in a report on work that goes on.
  enum class Stop {
    kNone,
    kTime,
    kMemory,
    kExpansions,
    kCancelled,
    kAllowance,
    kProved,
    kUnfinished
  };

  // Whoever waits for the search.
  class Listener {
   public:
    virtual ~Listener() = default;
    // Asked every few milliseconds.
    virtual bool Cancelled() = 0;
    // A chance to report, ten times a second. The time that it takes is not charged.
    virtual void Pulse(const Budget& /*budget*/) {}
    // Hears that the time limit starts again.
    virtual void BeginWork() {}
  };

  Budget() : Budget(Limits{}) {}
  explicit Budget(Limits limits, Listener* listener = nullptr);

  // Counts one expanded state. False means stop now.
  [[nodiscard]] bool Expand() {
    ++expanded_;
    if (expanded_ > allowance_) [[unlikely]] {
      Halt(expanded_ > limits_.expansions ? Stop::kExpansions : Stop::kAllowance);
    }
    return Tick();
  }

  // Counts states that were expanded in bulk.
  void Count(uint64_t states) {
    expanded_ += states;
    if (expanded_ > limits_.expansions) Halt(Stop::kExpansions);
  }

  // Stops the budget after exactly `states` more expansions, unless EndAllowance comes first.
  // EndAllowance returns whether they were all used, and lets the budget go on.
  void Allow(uint64_t states) { allowance_ = std::min(expanded_ + states, limits_.expansions); }
  bool EndAllowance() {
    allowance_ = limits_.expansions;
    if (stop_ != Stop::kAllowance) return false;
    stop_ = Stop::kNone;
    return true;
  }

  // To be called often in any other long loop. False means stop now.
  [[nodiscard]] bool Tick() {
    --countdown_;
    return countdown_ > 0 || Poll();
  }

  // As Tick, for a loop whose every turn is long. It reads the clock.
  [[nodiscard]] bool Poll();

  // Grants the limits anew, for a unit of work such as the next case of a replay. Its clock starts
  // when it is first read, and most cases end before that.
  void BeginWork() {
    if (listener_ != nullptr) listener_->BeginWork();
    work_start_.reset();
    heap_baseline_.reset();
    heap_growth_ = 0;
    lower_bound_ = 0;
    weighted_ = false;
    expanded_ = 0;
  }

  // Lets a budget that ran out of time or memory go on.
  void Resume() {
    if (stop_ != Stop::kCancelled) stop_ = Stop::kNone;
    heap_growth_ = 0;
  }

  // Runs `work` as if the time limit were `time`, which is no more than the real one. Returns why
  // it stopped, and then goes on as after Resume.
  Stop RunUntil(Clock::duration time, absl::FunctionRef<void()> work);

  // Runs `report`, and does not charge for the time that it takes.
  void RunUncharged(absl::FunctionRef<void()> report);

  // A budget for one of `searches` that are still to run: an equal share of the time that is left.
  Budget Share(size_t searches) const;

  bool Fits(uint64_t bytes) const { return bytes <= limits_.memory - memory_; }

  // What is left, counting the heap if that is watched.
  uint64_t free_memory() const {
    return limits_.memory - std::min(std::max(memory_, heap_growth_), limits_.memory);
  }

  // For states that own memory which the engine cannot count, as strings do: the growth of the
  // whole process is held to the limit too.
  void WatchHeap() { watch_heap_ = true; }

  // For when those states are gone.
  void StopWatchingHeap() {
    watch_heap_ = false;
    heap_baseline_.reset();
  }

  // Returns what `prepare` returns, and charges for good whatever memory it leaves allocated. A
  // puzzle's Prepare allocates where the engine cannot count.
  auto ChargeFor(auto prepare) {
    const std::optional<uint64_t> before = ResidentBytes();
    auto prepared = prepare();
    ChargeGrowth(before);
    return prepared;
  }

  // It is the search's own, after `amend` has added what other threads know.
  Progress progress() const;

  // Runs `work`, during which progress() calls `amend`.
  void RunAmended(absl::FunctionRef<void(Progress&)> amend, absl::FunctionRef<void()> work);

  void set_threads(uint32_t threads) { limits_.threads = threads; }

  // Forgets what was proved of an earlier search. What is known beforehand of this one's answer is
  // that it lies from `at_least` to `at_most`. Those are costs if the instance is `weighted`.
  void BeginSearch(Steps at_least, Steps at_most, bool weighted) {
    lower_bound_ = at_least;
    upper_bound_ = at_most;
    weighted_ = weighted;
  }

  // Records that no solution is shorter than `steps`. If that leaves only one answer, the budget
  // stops with kProved.
  void Prove(Steps steps) {
    lower_bound_ = std::max(lower_bound_, steps);
    if (lower_bound_ >= upper_bound_ && upper_bound_ != kDeadEnd) Halt(Stop::kProved);
  }

  void Halt(Stop reason) {
    if (stop_ == Stop::kNone) stop_ = reason;
    countdown_ = 0;
  }

  bool stopped() const { return stop_ != Stop::kNone; }
  Stop stop() const { return stop_; }
  const Limits& limits() const { return limits_; }
  Steps lower_bound() const { return lower_bound_; }
  bool weighted() const { return weighted_; }
  uint64_t expanded() const { return expanded_; }
  uint64_t peak_memory() const { return peak_memory_; }
  Clock::duration elapsed() const { return Clock::now() - work_start_.value_or(last_poll_); }

 private:
  friend class Reservation;

  // Of the whole process. Nullopt while a table is being built, whose memory is no call's.
  static std::optional<uint64_t> ResidentBytes();

  void ChargeGrowth(std::optional<uint64_t> resident_before);
  void CheckHeap();

  Limits limits_;
  Listener* listener_;
  Stop stop_ = Stop::kNone;
  Steps lower_bound_ = 0;
  Steps upper_bound_ = kDeadEnd;
  bool weighted_ = false;
  uint64_t expanded_ = 0;
  uint64_t allowance_ = limits_.expansions;
  uint64_t memory_ = 0;
  uint64_t peak_memory_ = 0;
  bool watch_heap_ = false;
  std::optional<uint64_t> heap_baseline_;
  uint64_t heap_growth_ = 0;
  const absl::FunctionRef<void(Progress&)>* amend_ = nullptr;

  int64_t stride_ = 1;  // Ticks between readings of the clock.
  int64_t countdown_ = 1;
  Clock::time_point last_poll_ = Clock::now();
  Clock::time_point last_check_ = last_poll_;
  Clock::time_point last_pulse_ = last_poll_;
  std::optional<Clock::time_point> work_start_ = last_poll_;
};

// Gives the kernel back what the heap holds but does not use. Call it between two ways of
// searching, so that the memory of the first does not count against the second.
void ReturnFreeMemory();

// Stops the budgets that listen to it, from another thread.
class StopSignal : public Budget::Listener {
 public:
  void Raise() { raised_ = true; }
  bool Cancelled() override { return raised_; }

 private:
  std::atomic<bool> raised_ = false;
};

}  // namespace puzzled::internal
