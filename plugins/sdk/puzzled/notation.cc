#include "puzzled/notation.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/parameters.h"

namespace puzzled {
namespace {

using Turns = std::vector<Turn>;

Turns Inverse(Turns turns) {
  std::reverse(turns.begin(), turns.end());
  for (Turn& turn : turns) turn.amount = -turn.amount;
  return turns;
}

absl::Status Append(const Turns& more, Turns& turns) {
  if (std::ssize(turns) + std::ssize(more) > kMaxTurns) {
    return Invalid("it stands for more than ", kMaxTurns, " turns");
  }
  turns.insert(turns.end(), more.begin(), more.end());
  return absl::OkStatus();
}

class TurnParser {
 public:
  TurnParser(absl::string_view text, absl::FunctionRef<bool(absl::string_view)> is_name,
             absl::string_view expected)
      : rest_(text), is_name_(is_name), expected_(expected) {}

  absl::StatusOr<Turns> ReadAll() {
    ASSIGN_OR_RETURN(Turns turns, ReadSequence(")]", 0));
    if (!rest_.empty()) return Invalid(Quoted(rest_.substr(0, 1)), " closes no bracket");
    return turns;
  }

 private:
  // Up to the end of the text, or one of the characters `ends`.
  absl::StatusOr<Turns> ReadSequence(absl::string_view ends, int depth) {
    constexpr int kDeepest = 32;
    if (depth > kDeepest) return Invalid("its brackets are more than ", kDeepest, " deep");
    Turns turns;
    for (SkipBlanks(); !rest_.empty() && !absl::StrContains(ends, rest_[0]); SkipBlanks()) {
      if (absl::ConsumePrefix(&rest_, ",")) continue;
      ASSIGN_OR_RETURN(const Turns item, ReadItem(depth));
      RETURN_IF_ERROR(Append(item, turns));
    }
    return turns;
  }

  absl::StatusOr<Turns> ReadItem(int depth) {
    if (absl::ConsumePrefix(&rest_, "(")) {
      ASSIGN_OR_RETURN(const Turns group, ReadSequence(")]", depth + 1));
      if (!absl::ConsumePrefix(&rest_, ")")) return Invalid("a ( is never closed");
      return Repeat(group);
    }
    if (absl::ConsumePrefix(&rest_, "[")) {
      ASSIGN_OR_RETURN(const Turns group, ReadSquareBrackets(depth + 1));
      return Repeat(group);
    }
    constexpr size_t kLongestName = 64;
    const absl::string_view front = rest_.substr(0, kLongestName);
    const absl::string_view word = front.substr(0, front.find_first_of(" \t\r\n"));
    absl::string_view name = word;
    while (!name.empty() && !is_name_(name)) name.remove_suffix(1);
    if (name.empty()) return Invalid(Quoted(word), " is not ", expected_);
    rest_.remove_prefix(name.size());
    ASSIGN_OR_RETURN(const int64_t amount, ReadAmount());
    return Turns{{std::string(name), amount}};
  }

  absl::StatusOr<Turns> ReadSquareBrackets(int depth) {
    ASSIGN_OR_RETURN(Turns turns, ReadSequence(",:)]", depth));
    const bool commutes = absl::ConsumePrefix(&rest_, ",");
    if (commutes || absl::ConsumePrefix(&rest_, ":")) {
      const Turns undone = Inverse(turns);
      ASSIGN_OR_RETURN(const Turns second, ReadSequence(",:)]", depth));
      RETURN_IF_ERROR(Append(second, turns));
      RETURN_IF_ERROR(Append(undone, turns));
      if (commutes) RETURN_IF_ERROR(Append(Inverse(second), turns));
    }
    if (absl::ConsumePrefix(&rest_, "]")) return turns;
    if (rest_.empty() || rest_[0] == ')') return Invalid("a [ is never closed");
    return Invalid("square brackets hold [A, B] or [A: B]; write a list of turns without them");
  }

  absl::StatusOr<Turns> Repeat(const Turns& group) {
    ASSIGN_OR_RETURN(const int64_t amount, ReadAmount());
    const Turns once = amount < 0 ? Inverse(group) : group;
    Turns turns;
    for (int64_t count = 0; count < std::abs(amount) && !once.empty(); ++count) {
      RETURN_IF_ERROR(Append(once, turns));
    }
    return turns;
  }

  // Digits, and a prime before or after them.
  absl::StatusOr<int64_t> ReadAmount() {
    bool inverse = absl::ConsumePrefix(&rest_, "'");
    int64_t amount = !rest_.empty() && absl::ascii_isdigit(rest_[0]) ? 0 : 1;
    for (; !rest_.empty() && absl::ascii_isdigit(rest_[0]); rest_.remove_prefix(1)) {
      amount = 10 * amount + (rest_[0] - '0');
      if (amount > kMaxTurns) return Invalid("an amount is over ", kMaxTurns);
    }
    if (!inverse) inverse = absl::ConsumePrefix(&rest_, "'");
    return inverse ? -amount : amount;
  }

  void SkipBlanks() {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    while (absl::StartsWith(rest_, "//")) {
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
      rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    }
  }

  absl::string_view rest_;
  absl::FunctionRef<bool(absl::string_view)> is_name_;
  absl::string_view expected_;
};

}  // namespace

absl::StatusOr<Turns> ParseTurns(absl::string_view text,
                                 absl::FunctionRef<bool(absl::string_view)> is_name,
                                 absl::string_view expected) {
  const std::string plain = absl::StrReplaceAll(WithPlainPrimes(text), {{"²", "2"}});
  return TurnParser(plain, is_name, expected).ReadAll();
}

}  // namespace puzzled
