#include "puzzled/words.h"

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
  return word;
}

int64_t Words::Count() {
  const absl::string_view word = Next();
  int64_t count = 0;
  if (absl::SimpleAtoi(word, &count) && count >= 0 && word == absl::StrCat(count)) return count;
  Refuse(Quoted(word), " is not a number of steps");
  return 0;
}

bool Words::Take(absl::string_view phrase) {
  Words ahead = *this;
  Words wanted(phrase);
  while (!wanted.Peek().empty()) {
    if (ahead.Next() != wanted.Next()) return false;
  }
  *this = std::move(ahead);
  return true;
}

}  // namespace puzzled
