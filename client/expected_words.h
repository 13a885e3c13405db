#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/input_file.h"

namespace puzzled::client {

// A file of answers, decoded as a plugin decodes it, and a place in it that only moves forwards.
class ExpectedWords {
 public:
  // From the file's beginning.
  static absl::StatusOr<ExpectedWords> Read(InputFile& answers);

  // To a ReplayPosition.answers_offset.
  void SkipTo(size_t offset);

  // Moves past the words of `output`, if they all come next. Returns whether they do.
  bool Take(absl::string_view output);

  uint64_t words_taken() const { return words_taken_; }

 private:
  std::string text_;
  size_t offset_ = 0;
  uint64_t words_taken_ = 0;
};

}  // namespace puzzled::client
