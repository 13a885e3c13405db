#include "puzzled/notation.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/algorithm/container.h"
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

constexpr char kWordEnds[] = " \t\r\n,:()[]";

absl::string_view FirstWord(absl::string_view text) {
  return text.substr(0, text.find_first_of(kWordEnds));
}

bool HasOnlyLetters(absl::string_view word) {
  return std::all_of(word.begin(), word.end(), absl::ascii_isalpha);
}

// In older notations, `[r]` and `[R]` turn the whole cube.
bool MayBeRotations(const Turns& bracketed) {
  const auto is_small = [](const Turn& turn) { return absl::ascii_islower(turn.name[0]); };
  return bracketed.size() == 1 || (!bracketed.empty() && absl::c_all_of(bracketed, is_small));
}

class TurnParser {
 public:
  TurnParser(absl::string_view text, absl::FunctionRef<bool(absl::string_view)> is_name,
             absl::string_view expected, Joining joining)
      : rest_(text), is_name_(is_name), expected_(expected), joining_(joining) {}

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
    int words = 0;
    absl::string_view joined_letters;
    while (true) {
      SkipBlanks();
      if (rest_.empty() || absl::StrContains(ends, rest_[0])) break;
      if (absl::ConsumePrefix(&rest_, ",")) continue;
      const absl::string_view word = FirstWord(rest_);
      const bool is_group = rest_[0] == '(' || rest_[0] == '[';
      ASSIGN_OR_RETURN(const Turns item, is_group ? ReadGroup(depth + 1) : ReadWord());
      RETURN_IF_ERROR(Append(item, turns));
      if (is_group) continue;
      ++words;
      if (item.size() > 1 && HasOnlyLetters(word)) joined_letters = word;
      if (words > 1 && !joined_letters.empty()) return NoOneTurn(joined_letters);
    }
    return turns;
  }

  absl::Status NoOneTurn(absl::string_view word) const {
    return Invalid(Quoted(word), " is not ", expected_,
                   "; if it is several turns, put blanks between them");
  }

  // One turn, or several that are joined.
  absl::StatusOr<Turns> ReadWord() {
    const absl::string_view word = FirstWord(rest_);
    const char* const end = word.data() + word.size();
    Turns turns;
    do {
      const absl::string_view name = NameAt(rest_);
      if (name.empty()) return Invalid(Quoted(word.empty() ? rest_ : word), " is not ", expected_);
      if (!turns.empty() && !MayJoin(name)) return NoOneTurn(word);
      rest_.remove_prefix(name.size());
      ASSIGN_OR_RETURN(const int64_t amount, ReadAmount());
      if (name == "x" && amount > 2 && joining_ == Joining::kAnywhere) return RepeatOrRotation();
      RETURN_IF_ERROR(Append({{std::string(name), amount}}, turns));
    } while (rest_.data() < end && !absl::StartsWith(rest_, "//"));
    return turns;
  }

  absl::string_view NameAt(absl::string_view text) const {
    constexpr size_t kMaxNameBytes = 64;
    absl::string_view name = FirstWord(text.substr(0, kMaxNameBytes));
    while (!name.empty() && !is_name_(name)) name.remove_suffix(1);
    return name;
  }

  // For a name that touches the turn before it.
  bool MayJoin(absl::string_view name) const {
    const absl::string_view with_last_mark(name.data() - 1, name.size() + 1);
    if (absl::ascii_isdigit(with_last_mark[0])) return !is_name_(with_last_mark);
    return with_last_mark[0] == '\'' || joining_ == Joining::kAnywhere;
  }

  static absl::Status RepeatOrRotation() {
    return Invalid(
        "this x could mean times, or the rotation; write (R U)6 for a repeat, and x, x' or x x "
        "between blanks for the rotation");
  }

  absl::StatusOr<Turns> ReadGroup(int depth) {
    Turns group;
    if (absl::ConsumePrefix(&rest_, "[")) {
      ASSIGN_OR_RETURN(group, ReadSquareBrackets(depth));
    } else {
      rest_.remove_prefix(1);
      ASSIGN_OR_RETURN(group, ReadSequence(")]", depth));
      if (!absl::ConsumePrefix(&rest_, ")")) return Invalid("a ( is never closed");
    }
    const absl::string_view after = FirstWord(rest_);
    const bool has_number = absl::c_any_of(after, absl::ascii_isdigit);
    ASSIGN_OR_RETURN(Turns repeated, Repeat(group));
    if (has_number && absl::StartsWith(rest_, "x")) return RepeatOrRotation();
    if (after.empty() && FirstWord(absl::StripLeadingAsciiWhitespace(rest_)) == "x2") {
      return RepeatOrRotation();
    }
    return repeated;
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
    } else if (absl::StartsWith(rest_, "]") && MayBeRotations(turns)) {
      return Invalid("square brackets round ", Quoted(turns[0].name),
                     " can mean a rotation of the whole puzzle; write x, y or z for that, or the "
                     "turn with no brackets");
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
  const Joining joining_;
};

}  // namespace

absl::StatusOr<Turns> ParseTurns(absl::string_view text,
                                 absl::FunctionRef<bool(absl::string_view)> is_name,
                                 absl::string_view expected, Joining joining) {
  const std::string plain = absl::StrReplaceAll(WithPlainPrimes(text), {{"²", "2"}});
  return TurnParser(plain, is_name, expected, joining).ReadAll();
}

}  // namespace puzzled
