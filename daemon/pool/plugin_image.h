#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <string>

#include "common/file_descriptor.h"
#include "common/units.h"

namespace puzzled::daemon {

// Slows the restarts of a plugin that keeps crashing. Thread-safe.
class CrashRecord {
 public:
  // Crashes since the last call that ended in order.
  int streak() const { return streak_; }

  // The first crash costs nothing; then the wait doubles.
  Clock::time_point next_start() const { return next_start_; }

  void RecordCrash() {
    constexpr Duration kFirstWait = std::chrono::milliseconds(10);
    constexpr Duration kMaxWait = std::chrono::seconds(1);
    const int earlier = std::min(streak_++, 16);
    if (earlier == 0) return;
    next_start_ = Clock::now() + std::min(kFirstWait * (1 << (earlier - 1)), kMaxWait);
  }

  void RecordSuccess() {
    streak_ = 0;
    next_start_ = Clock::time_point();
  }

 private:
  std::atomic<int> streak_ = 0;
  std::atomic<Clock::time_point> next_start_;
};

// One build of a plugin, as workers load it: a sealed copy in memory. Nothing done to the file in
// the folder can reach it, and nothing is left to clean up.
struct PluginImage {
  std::string name;
  std::string build;
  FileDescriptor file;
  std::string path;                         // Where the file was found.
  std::shared_ptr<const PluginImage> host;  // For a script: the library that runs it.
  CrashRecord crashes;
  std::atomic<bool> retired = false;  // No new call will want it, so its idle workers may go.
};

}  // namespace puzzled::daemon
