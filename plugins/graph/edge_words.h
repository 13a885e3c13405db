// The words and marks of a line such as `a -> "Gate 1" 5; (c)  # a comment`.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "plugins/reading/lines.h"

namespace puzzled::graph {

struct Token {
  enum Kind { kWord, kQuoted, kComma, kOpen, kClose, kRightArrow, kLeftArrow, kBothArrows };

  bool is_name() const { return kind == kWord || kind == kQuoted; }

  Kind kind;
  absl::string_view text;
};

class EdgeWords {
 public:
  explicit EdgeWords(reading::Line line) : number_(line.number), rest_(line.text) {}

  // Moves to the next part between semicolons that has anything in it. It throws a Fault.
  bool NextPart();

  // They last as long as this does.
  const std::vector<Token>& tokens() const { return tokens_; }

 private:
  Token TakeToken();
  absl::string_view TakeQuoted();

  const uint64_t number_;
  absl::string_view rest_;
  std::vector<Token> tokens_;
  std::vector<std::unique_ptr<std::string>> unescaped_;
};

// Whether it begins with `//`, or with `#` or `%` and then a blank or another of those.
bool BeginsComment(absl::string_view text);

}  // namespace puzzled::graph
