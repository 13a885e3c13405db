#include "plugins/graph/decimal.h"

#include <algorithm>
#include <limits>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "plugins/reading/lines.h"

namespace puzzled::graph {

std::optional<Decimal> Decimal::Parse(absl::string_view text) {
  Decimal number;
  if (reading::IsDigits(text) && absl::SimpleAtoi(text, &number.digits)) return number;

  absl::ConsumePrefix(&text, "+");
  int exponent = 0;
  if (const size_t mark = text.find_first_of("eE"); mark != absl::string_view::npos) {
    constexpr int kMaxExponent = 400;
    if (!absl::SimpleAtoi(text.substr(mark + 1), &exponent)) return std::nullopt;
    exponent = std::clamp(exponent, -kMaxExponent, kMaxExponent);
    text = text.substr(0, mark);
  }
  const size_t point = std::min(text.find('.'), text.size());
  const absl::string_view fraction = text.substr(std::min(point + 1, text.size()));
  std::string digits = absl::StrCat(text.substr(0, point), fraction);
  if (!reading::IsDigits(digits)) return std::nullopt;
  if (digits.find_first_not_of('0') == std::string::npos) return Decimal{0};

  number.places = static_cast<int>(fraction.size()) - exponent;
  for (; number.places > 0 && digits.back() == '0'; --number.places) digits.pop_back();
  for (; number.places < 0; ++number.places) digits += '0';
  if (number.places > kMaxPlaces || !absl::SimpleAtoi(digits, &number.digits)) return std::nullopt;
  return number;
}

std::optional<int64_t> Decimal::Times(int64_t scale) const {
  __int128_t product = __int128_t{digits} * scale;
  for (int place = 0; place < places; ++place) {
    if (product % 10 != 0) return std::nullopt;
    product /= 10;
  }
  if (product > std::numeric_limits<int64_t>::max()) return std::nullopt;
  return static_cast<int64_t>(product);
}

std::string Decimal::Text() const {
  std::string text = absl::StrCat(digits);
  if (places == 0) return text;
  text.insert(0, std::max<int64_t>(places + 1 - std::ssize(text), 0), '0');
  return text.insert(text.size() - places, ".");
}

}  // namespace puzzled::graph
