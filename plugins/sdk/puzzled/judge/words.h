#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace puzzled {

// Somebody's output, a word at a time, as judges read it. The first fault sticks, and after it
// reads give nothing. A copy goes on from the same place.
class Words {
 public:
  // `text` has '\n' for line ends, and outlives this.
  explicit Words(absl::string_view text) : text_(text) {}

  // These are a fault at the end of the text; the second also if the word is no count.
  absl::string_view Next();
  int64_t Count();

  // Passes over the words of `phrase`, if they all come next.
  bool Take(absl::string_view phrase);

  // Says that what was read is no answer in this format.
  void Refuse(std::string reason);

  bool ok() const { return fault_.empty(); }
  const std::string& fault() const { return fault_; }

  // The next word, or nothing at the end.
  absl::string_view Peek() const;
  void SkipLine();

  // Whether the line after the last word read, or else the first line, has no word.
  bool BlankLineIsNext() const;

  uint64_t words_read() const { return words_read_; }

  // Takes time in proportion to the text.
  uint64_t LineOfNextWord() const;

  absl::string_view ReadSince(const Words& earlier) const {
    return text_.substr(earlier.at_, at_ - earlier.at_);
  }

 private:
  absl::string_view text_;
  size_t at_ = 0;
  uint64_t words_read_ = 0;
  std::string fault_;
};

}  // namespace puzzled
