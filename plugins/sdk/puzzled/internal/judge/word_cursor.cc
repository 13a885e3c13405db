#include "puzzled/internal/judge/word_cursor.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace puzzled::internal {

bool WordCursor::TakeSameBytes(absl::string_view answer) {
  while (!answer.empty() && absl::ascii_isspace(answer.back())) answer.remove_suffix(1);
  size_t at = at_;
  while (at < text_.size() && absl::ascii_isspace(text_[at])) ++at;
  if (answer.empty() || answer.size() > text_.size() - at || !ok()) return false;
  if (text_.substr(at, answer.size()) != answer) return false;
  at += answer.size();
  if (at < text_.size() && !absl::ascii_isspace(text_[at])) return false;
  at_ = at;
  return true;
}

uint64_t WordCursor::CountWordsRead() const {
  // The decoder lets no control character through but the blanks, and this test is vectorized.
  const auto is_letter = [&](size_t at) { return static_cast<unsigned char>(text_[at]) > ' '; };
  const auto begins_word = [&](size_t at) { return is_letter(at) > is_letter(at - 1) ? 1 : 0; };
  constexpr size_t kStride = 64;
  uint64_t words = at_ > 0 && is_letter(0) ? 1 : 0;
  size_t at = 1;
  for (; at + kStride <= at_; at += kStride) {
    uint8_t here = 0;
    for (size_t i = 0; i < kStride; ++i) here += begins_word(at + i);
    words += here;
  }
  for (; at < at_; ++at) words += begins_word(at);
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
