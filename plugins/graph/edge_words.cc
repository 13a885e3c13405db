#include "plugins/graph/edge_words.h"

#include <array>

#include "absl/strings/str_replace.h"
#include "plugins/reading/fault.h"

namespace puzzled::graph {
namespace {

// Where one begins with another, the longer comes first.
constexpr std::array<Token, 15> kMarks = {{{Token::kComma, ","},
                                           {Token::kBothArrows, "<-->"},
                                           {Token::kBothArrows, "<->"},
                                           {Token::kBothArrows, "<=>"},
                                           {Token::kBothArrows, "↔"},
                                           {Token::kRightArrow, "-->"},
                                           {Token::kRightArrow, "->"},
                                           {Token::kRightArrow, "=>"},
                                           {Token::kRightArrow, "→"},
                                           {Token::kRightArrow, "⟶"},
                                           {Token::kRightArrow, "⇒"},
                                           {Token::kLeftArrow, "<--"},
                                           {Token::kLeftArrow, "<-"},
                                           {Token::kLeftArrow, "←"},
                                           {Token::kBothArrows, "—"}}};

const Token* MarkAt(absl::string_view text) {
  if (absl::ascii_isalnum(text[0])) return nullptr;
  for (const Token& mark : kMarks) {
    if (absl::StartsWith(text, mark.text)) return &mark;
  }
  return nullptr;
}

bool EndsWord(absl::string_view text) {
  return text.empty() || absl::ascii_isspace(text[0]) || text[0] == ';' || MarkAt(text) != nullptr;
}

}  // namespace

bool BeginsComment(absl::string_view text) {
  if (absl::StartsWith(text, "//")) return true;
  if (text.empty() || (text[0] != '#' && text[0] != '%')) return false;
  return text.size() == 1 || absl::ascii_isspace(text[1]) || text[1] == text[0];
}

bool EdgeWords::NextPart() {
  constexpr size_t kMaxTokens = 4096;
  tokens_.clear();
  while (true) {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    if (rest_.empty() || BeginsComment(rest_)) return !tokens_.empty();
    if (absl::ConsumePrefix(&rest_, ";")) {
      if (!tokens_.empty()) return true;
    } else if (tokens_.size() < kMaxTokens) {
      tokens_.push_back(TakeToken());
    } else {
      reading::RefuseLine(number_, "it has over ", kMaxTokens,
                          " words; put each edge on its own line, or semicolons between them");
    }
  }
}

Token EdgeWords::TakeToken() {
  if (const Token* const mark = MarkAt(rest_)) {
    rest_.remove_prefix(mark->text.size());
    return *mark;
  }
  if (rest_[0] == '"') return {Token::kQuoted, TakeQuoted()};
  if (tokens_.empty() && absl::StartsWith(rest_, "(\"")) {
    rest_.remove_prefix(1);
    return {Token::kOpen, "("};
  }
  size_t size = 1;
  while (!EndsWord(rest_.substr(size))) ++size;
  const absl::string_view word = rest_.substr(0, size);
  rest_.remove_prefix(size);
  if (word == "-" || word == "--") return {Token::kBothArrows, word};
  return {word == ")" ? Token::kClose : Token::kWord, word};
}

absl::string_view EdgeWords::TakeQuoted() {
  size_t end = rest_.find('"', 1);
  while (end != absl::string_view::npos && rest_.substr(end, 2) == "\"\"") {
    end = rest_.find('"', end + 2);
  }
  if (end == absl::string_view::npos) {
    reading::RefuseLine(number_, "a double quote is never closed");
  }
  const absl::string_view inner = rest_.substr(1, end - 1);
  rest_.remove_prefix(end + 1);
  if (!absl::StrContains(inner, '"')) return inner;
  unescaped_.push_back(std::make_unique<std::string>(absl::StrReplaceAll(inner, {{"\"\"", "\""}})));
  return *unescaped_.back();
}

}  // namespace puzzled::graph
