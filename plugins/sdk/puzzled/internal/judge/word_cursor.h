#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "puzzled/words.h"

namespace puzzled::internal {

// Words, as their owner sees them. A copy goes on from the same place.
class WordCursor : public Words {
 public:
  // `text` has '\n' for line ends, and outlives this.
  explicit WordCursor(absl::string_view text) : Words(text) {}

  const std::string& fault() const { return fault_; }

  // As Take, but only if `answer` comes next byte for byte, apart from the blanks round it. That is
  // how most right answers come. False for an answer with no words.
  bool TakeSameBytes(absl::string_view answer);

  void SkipLine();

  size_t offset() const { return at_; }
  void SkipTo(size_t offset) { at_ = std::clamp(offset, at_, text_.size()); }

  // Whether the line after the last word read, or else the first line, has no word.
  bool BlankLineIsNext() const;

  // Whether the last word read ends its line.
  bool AtLineEnd() const {
    return Peek().empty() || std::count(text_.data() + at_, Peek().data(), '\n') > 0;
  }

  absl::string_view Unread(size_t max_bytes) const { return text_.substr(at_, max_bytes); }

  // These take time in proportion to the text.
  uint64_t CountWordsRead() const;
  uint64_t LineOfNextWord() const;

  absl::string_view ReadSince(const WordCursor& earlier) const {
    return text_.substr(earlier.at_, at_ - earlier.at_);
  }
};

}  // namespace puzzled::internal
