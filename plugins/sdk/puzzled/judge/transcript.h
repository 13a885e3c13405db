#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "puzzled/judge/output.h"

namespace puzzled::internal {

// The answers of a replay that have not been sent yet.
class Transcript {
 public:
  // Enough to make the cost of a message small, and little enough to stay in the cache.
  static constexpr size_t kBlockSize = size_t{256} << 10;
  static constexpr size_t kMostMarks = size_t{16} << 10;

  struct Mark {
    uint64_t line;
    size_t output_end;
  };

  // `on_full` is to send what there is and Clear.
  Transcript(bool keep_marks, std::function<void()> on_full)
      : keep_marks_(keep_marks), on_full_(std::move(on_full)) {}

  Output& output() { return output_; }
  const std::vector<Mark>& marks() const { return marks_; }
  uint64_t cases() const { return cases_; }

  // The input line of the case whose answer is due, or of the fault that ends the replay.
  uint64_t line() const { return line_; }
  void set_line(uint64_t line) { line_ = line; }

  // What was last written to output() answers that case.
  void EndCase() {
    ++cases_;
    if (keep_marks_) marks_.push_back({line_, output_.size()});
    if (output_.size() >= kBlockSize || marks_.size() >= kMostMarks) on_full_();
  }

  void Clear() {
    output_.Clear();
    marks_.clear();
  }

 private:
  bool keep_marks_;
  std::function<void()> on_full_;
  Output output_;
  std::vector<Mark> marks_;
  uint64_t cases_ = 0;
  uint64_t line_ = 1;
};

}  // namespace puzzled::internal
