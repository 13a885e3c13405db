#include "puzzled/internal/judge/word_cursor.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace puzzled::internal {

bool WordCursor::TakeSameBytes(absl::string_view answer) {
  while (!answer.empty() && absl::ascii_isspace(answer.back())) answer.remove_suffix(1);
  size_t at = at_;
  while (at < text_.size() && absl::ascii_isspace(text_[at])) ++at;
  if (answer.empty() || answer.size() > text_.size() - at || !ok()) return false;
  for (const char byte : answer) {
    if (text_[at] != byte) return false;
    ++at;
  }
  if (at < text_.size() && !absl::ascii_isspace(text_[at])) return false;
  at_ = at;
  return true;
}

uint64_t WordCursor::CountWordsRead() const {
  uint64_t words = 0;
  bool in_word = false;
  for (const char byte : text_.substr(0, at_)) {
    const bool letter = !absl::ascii_isspace(byte);
    words += letter && !in_word ? 1 : 0;
    in_word = letter;
  }
  return words;
}

void WordCursor::SkipLine() {
  const size_t line_end = text_.find('\n', Peek().data() - text_.data());
  while (ok() && !Peek().empty() && static_cast<size_t>(Peek().data() - text_.data()) < line_end) {
    Next();
  }
}

bool WordCursor::BlankLineIsNext() const {
  return Peek().empty() || std::count(text_.data() + at_, Peek().data(), '\n') > (at_ > 0 ? 1 : 0);
}

uint64_t WordCursor::LineOfNextWord() const {
  return 1 + std::count(text_.data(), Peek().data(), '\n');
}

}  // namespace puzzled::internal
