#include "puzzled/internal/rules/codec.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/text.h"

namespace puzzled::internal {
namespace {

// Whether it could be one number, as 1,500 could.
bool MayHaveThousandsMarks(absl::string_view text) {
  const std::vector<absl::string_view> groups = absl::StrSplit(text, ',');
  return groups.size() > 1 && std::all_of(groups.begin() + 1, groups.end(), [](auto group) {
           return group.size() == 3 && std::all_of(group.begin(), group.end(), absl::ascii_isdigit);
         });
}

// Cuts `text` at the first kind of mark in `marks`, and each part that is no item at the next
// kinds. Returns whether it comes to nothing but items.
bool SplitAtMarks(absl::string_view text, std::span<const char* const> marks,
                  absl::FunctionRef<bool(absl::string_view)> is_item,
                  std::vector<absl::string_view>& items) {
  if (marks.empty() || MayHaveThousandsMarks(text)) return false;
  for (absl::string_view part : absl::StrSplit(text, absl::ByAnyChar(marks[0]))) {
    constexpr char kPadding[] = " \t\r\n,";
    part.remove_prefix(std::min(part.find_first_not_of(kPadding), part.size()));
    part = part.substr(0, part.find_last_not_of(kPadding) + 1);
    if (part.empty()) continue;
    if (is_item(part)) {
      items.push_back(part);
    } else if (!SplitAtMarks(part, marks.subspan(1), is_item, items)) {
      return false;
    }
  }
  return true;
}

}  // namespace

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

std::vector<absl::string_view> SplitList(absl::string_view text,
                                         absl::FunctionRef<bool(absl::string_view)> is_item) {
  constexpr std::array kMarks = {"[](){};\"'\n", " \t", ","};
  std::vector<absl::string_view> words = SplitList(text);
  if (std::all_of(words.begin(), words.end(), is_item)) return words;
  std::vector<absl::string_view> items;
  return SplitAtMarks(text, kMarks, is_item, items) ? items : words;
}

absl::Status OutOfBounds(int64_t value, Bounds bounds) {
  return Invalid(value, " is out of range: it must be from ", bounds.min, " to ", bounds.max);
}

}  // namespace puzzled::internal
