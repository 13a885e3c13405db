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

  // `send` is to send the output and clear it. `cases` were answered by an earlier call.
  explicit Transcript(std::function<void()> send, uint64_t cases = 0)
      : send_(std::move(send)), cases_(cases) {}

  TextBuffer& output() { return output_; }
  uint64_t cases() const { return cases_; }

  // The input line of the case whose answer is due, or of the fault that ends the replay.
  uint64_t line() const { return line_; }
  void set_line(uint64_t line) { line_ = line; }

  // Whether the case on that line is the only one at work, and the next will be announced too.
  bool one_by_one() const { return one_by_one_; }

  // Sends all that is finished, and says which case is next.
  void Announce(uint64_t line, bool one_by_one) {
    line_ = line;
    one_by_one_ = one_by_one;
    send_();
  }

  // What was last written to output() answers that case.
  void EndCase() {
    ++cases_;
    if (output_.size() >= kBlockSize) send_();
  }

 private:
  std::function<void()> send_;
  TextBuffer output_;
  uint64_t cases_;
  uint64_t line_ = 1;
  bool one_by_one_ = false;
};

}  // namespace puzzled::internal
