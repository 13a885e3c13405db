#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/input_file.h"
#include "common/text_decoder.h"

namespace puzzled::client {

// Compares answers with a file of expected ones as they come, word by word as judges do: so
// spacing, line ends and the way that the file was saved do not count.
class ExpectedOutput {
 public:
  // In words that can follow "differs: ".
  using Difference = std::optional<std::string>;

  explicit ExpectedOutput(InputFile file) : file_(std::move(file)) {}

  absl::StatusOr<Difference> Compare(absl::string_view answer);

  // After the last answer: whether the file holds more.
  absl::StatusOr<Difference> Finish();

 private:
  // Empty at the end of the file.
  absl::StatusOr<std::string> NextWord();
  absl::StatusOr<bool> Fill();
  std::string Place() const;

  InputFile file_;
  TextDecoder decoder_;
  std::string text_;
  size_t at_ = 0;
  bool ended_ = false;
  uint64_t line_ = 1;
};

}  // namespace puzzled::client
