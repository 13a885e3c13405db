#include "puzzled/internal/rules/codec.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/text.h"

namespace puzzled::internal {

absl::StatusOr<int64_t> ParseInteger(absl::string_view text) {
  int64_t value = 0;
  if (absl::SimpleAtoi(text, &value)) return value;
  absl::string_view digits = text;
  if (!absl::ConsumePrefix(&digits, "-")) absl::ConsumePrefix(&digits, "+");
  if (!digits.empty() && std::all_of(digits.begin(), digits.end(), absl::ascii_isdigit)) {
    return Invalid(Quoted(text), " is too large: it overflows 64 bits");
  }
  return Invalid(Quoted(text), " is not a whole number");
}

absl::StatusOr<size_t> ParseChoice(absl::string_view text, std::span<const char* const> words) {
  const auto found = std::find_if(words.begin(), words.end(), [&](const char* word) {
    return absl::EqualsIgnoreCase(word, text);
  });
  if (found != words.end()) return found - words.begin();
  return Invalid(Quoted(text), " is not a choice; ",
                 Suggestion(text, {words.begin(), words.end()}));
}

std::vector<absl::string_view> SplitList(absl::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
}

absl::Status OutOfBounds(int64_t value, Bounds bounds) {
  return Invalid(value, " is out of range: it must be from ", bounds.min, " to ", bounds.max);
}

}  // namespace puzzled::internal
