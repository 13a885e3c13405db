#pragma once

#include <sys/types.h>

#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mutex.h"
#include "common/units.h"

namespace puzzled::client {

struct Run {
  enum End { kFinished, kCrashed, kTimedOut, kPrintedTooMuch };

  End end = kFinished;
  std::string output;
  std::string errors;  // The last of its standard error.
  std::string exit;    // As DescribeExit.
  Duration time{};
};

// Runs somebody's program, and sees to it that none of its processes outlives a run: not even one
// that left its process group, and not after Ctrl-C.
class Contestant {
 public:
  // Make the only one before any thread starts, and never destroy it: it takes over the signals
  // that end this process.
  Contestant();

  // Names the program. The children that this process has now are its own, and are left alone.
  void BeginRuns(std::vector<std::string> command);

  absl::StatusOr<Run> Feed(const std::string& input, Duration time_limit, size_t output_limit);

 private:
  void KillStrays() PUZZLED_REQUIRES(mutex_);

  const pid_t group_;
  Mutex mutex_;  // Held while a child starts, and for good once a signal has come.
  std::vector<std::string> command_ PUZZLED_GUARDED_BY(mutex_);
  std::set<pid_t> spared_ PUZZLED_GUARDED_BY(mutex_);
};

}  // namespace puzzled::client
