#pragma once

#include <cstddef>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"

namespace puzzled::daemon {

// Logs what a worker's plugin prints, a line at a time. Where the log is muted, as in a private
// daemon, a line is shown as "SOLVER: TEXT". For one thread at a time.
class PluginOutput {
 public:
  // What one call prints past `max_bytes` is dropped.
  PluginOutput(std::string solver, size_t max_bytes)
      : solver_(std::move(solver)), max_bytes_(max_bytes) {}

  void Add(absl::string_view bytes);

  // Whether this call has printed all that it may.
  bool is_full() const { return bytes_in_call_ >= max_bytes_; }

  // Logs a line that has not ended, and whether anything was dropped. The next call begins.
  void EndCall();

 private:
  void EndLine();
  void LogLine(absl::string_view line) const;

  const std::string solver_;
  const size_t max_bytes_;
  size_t bytes_in_call_ = 0;
  std::string line_;  // What has come of the current one.
};

}  // namespace puzzled::daemon
