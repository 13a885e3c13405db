#include "puzzled/square.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/text.h"
#include "puzzled/parameters.h"

namespace puzzled {

absl::StatusOr<Square> Square::Parse(absl::string_view text) {
  Square square;
  if (text.size() > 2 && text.front() == '(' && text.back() == ')') {
    text = text.substr(1, text.size() - 2);
  }
  if (const size_t comma = text.find(','); comma != absl::string_view::npos) {
    if (absl::SimpleAtoi(text.substr(0, comma), &square.x) &&
        absl::SimpleAtoi(text.substr(comma + 1), &square.y)) {
      return square;
    }
  } else if (text.size() >= 2 && absl::ascii_isalpha(text[0]) && absl::ascii_isdigit(text[1])) {
    square.x = absl::ascii_tolower(text[0]) - 'a' + 1;
    if (absl::SimpleAtoi(text.substr(1), &square.y)) return square;
  }
  return Invalid(Quoted(text), " is not a square such as e2 or 5,2");
}

std::string Square::Text() const {
  if (x < 1 || x > 26 || y < 0 || y > 26) return Numbers();
  return absl::StrCat(std::string(1, Letter()), y);
}

std::string Square::Numbers() const { return absl::StrCat(x, ",", y); }

}  // namespace puzzled
