#include "puzzled/internal/judge/word_cursor.h"

#include <algorithm>

namespace puzzled::internal {

void WordCursor::SkipLine() {
  const size_t line_end = text_.find('\n', Peek().data() - text_.data());
  while (ok() && !Peek().empty() && static_cast<size_t>(Peek().data() - text_.data()) < line_end)
    Next();
}

bool WordCursor::BlankLineIsNext() const {
  return Peek().empty() || std::count(text_.data() + at_, Peek().data(), '\n') > (at_ > 0 ? 1 : 0);
}

uint64_t WordCursor::LineOfNextWord() const {
  return 1 + std::count(text_.data(), Peek().data(), '\n');
}

}  // namespace puzzled::internal
