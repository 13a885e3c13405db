#include "puzzled/judge/words.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/text.h"

namespace puzzled {

absl::string_view Words::Peek() const {
  const auto* const begin = std::find_if_not(text_.begin() + at_, text_.end(), absl::ascii_isspace);
  const auto* const end = std::find_if(begin, text_.end(), absl::ascii_isspace);
  return text_.substr(begin - text_.begin(), end - begin);
}

absl::string_view Words::Next() {
  const absl::string_view word = Peek();
  if (word.empty()) Refuse("the output ends too soon");
  if (!ok()) return {};
  at_ = word.data() + word.size() - text_.data();
  ++words_read_;
  return word;
}

int64_t Words::Count() {
  const absl::string_view word = Next();
  int64_t count = 0;
  if (absl::SimpleAtoi(word, &count) && count >= 0 && word == absl::StrCat(count)) return count;
  Refuse(absl::StrCat(Quoted(word), " is not a number of steps"));
  return 0;
}

bool Words::Take(absl::string_view phrase) {
  Words ahead = *this;
  for (Words wanted(phrase); !wanted.Peek().empty();) {
    if (ahead.Next() != wanted.Next()) return false;
  }
  *this = std::move(ahead);
  return true;
}

void Words::Refuse(std::string reason) {
  if (ok()) fault_ = std::move(reason);
}

void Words::SkipLine() {
  const size_t line_end = text_.find('\n', Peek().data() - text_.data());
  while (ok() && !Peek().empty() && static_cast<size_t>(Peek().data() - text_.data()) < line_end)
    Next();
}

bool Words::BlankLineIsNext() const {
  return Peek().empty() || std::count(text_.data() + at_, Peek().data(), '\n') > (at_ > 0 ? 1 : 0);
}

uint64_t Words::LineOfNextWord() const { return 1 + std::count(text_.data(), Peek().data(), '\n'); }

}  // namespace puzzled
