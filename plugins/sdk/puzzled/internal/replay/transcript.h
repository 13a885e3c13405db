#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include "puzzled/internal/rules/text_buffer.h"

namespace puzzled::internal {

// The answers of a replay that have not been sent yet.
class Transcript {
 public:
  // Enough to make the cost of a message small, and little enough to stay in the cache.
  static constexpr size_t kBlockSize = size_t{256} << 10;

  // `on_full` is to send the output and clear it.
  explicit Transcript(std::function<void()> on_full) : on_full_(std::move(on_full)) {}

  TextBuffer& output() { return output_; }
  uint64_t cases() const { return cases_; }

  // The input line of the case whose answer is due, or of the fault that ends the replay.
  uint64_t line() const { return line_; }
  void set_line(uint64_t line) { line_ = line; }

  // What was last written to output() answers that case.
  void EndCase() {
    ++cases_;
    if (output_.size() >= kBlockSize) on_full_();
  }

 private:
  std::function<void()> on_full_;
  TextBuffer output_;
  uint64_t cases_ = 0;
  uint64_t line_ = 1;
};

}  // namespace puzzled::internal
