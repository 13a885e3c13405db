// The lines of twsearch's files, as words.

#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "plugins/reading/fault.h"
#include "plugins/reading/lines.h"
#include "puzzled/quote.h"

namespace puzzled::twisty {

using reading::Fault;

class Lines {
 public:
  explicit Lines(absl::string_view text) : lines_(reading::Unwrapped(text)) {}

  // Moves to the next line that has more than a comment. False at the end of the text.
  bool Next() {
    words_.clear();
    while (words_.empty()) {
      const std::optional<reading::Line> line = lines_.Next();
      if (!line) break;
      number_ = line->number;
      for (const absl::string_view word :
           absl::StrSplit(line->text, absl::ByAnyChar(" \t"), absl::SkipEmpty())) {
        if (absl::StartsWith(word, "#")) break;
        if (words_.size() == kMaxWords) Refuse("it has over ", kMaxWords, " words");
        words_.push_back(word);
      }
    }
    return !words_.empty();
  }

  const std::vector<absl::string_view>& words() const { return words_; }
  size_t number() const { return number_; }

  // `form` has a word for each that the line should have.
  void Expect(absl::string_view form) const {
    if (std::ssize(words_) != std::ranges::count(form, ' ') + 1) Refuse("expected ", form);
  }

  int Number(size_t index, int min, size_t max, const char* what) const {
    int number = 0;
    if (!absl::SimpleAtoi(words_[index], &number) || number < min ||
        static_cast<size_t>(number) > max) {
      Refuse(Quote(words_[index]), " is not ", what, " from ", min, " to ", max);
    }
    return number;
  }

  [[noreturn]] void Refuse(const auto&... pieces) const { reading::RefuseLine(number_, pieces...); }

 private:
  static constexpr size_t kMaxWords = 1024;

  reading::Lines lines_;
  std::vector<absl::string_view> words_;
  size_t number_ = 0;
};

}  // namespace puzzled::twisty
