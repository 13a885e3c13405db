// Making outside text safe to send and to show.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace puzzled {

struct Utf8Character {
  enum Kind { kValid, kInvalid, kCutShort };

  Kind kind = kInvalid;
  char32_t code = 0;
  size_t size = 1;  // In bytes; 1 unless valid.
};

// The first character of `text`, which is not empty.
Utf8Character FirstCharacter(absl::string_view text);

bool IsUtf8(absl::string_view text);

// One line of valid UTF-8 that cannot drive a terminal: control characters and stray bytes become
// `\xNN`. What would pass `max_bytes` becomes "...".
std::string Printable(absl::string_view text, size_t max_bytes = std::string::npos);

// The start of `text`, printable and in double quotes, for a message.
std::string Quoted(absl::string_view text);

// With every mark that people use for a prime, as in R', made an apostrophe.
std::string WithPlainPrimes(absl::string_view text);

// "1 case", "2 cases".
std::string Counted(uint64_t count, absl::string_view noun);

// "did you mean a or b?"
std::string DidYouMean(const std::vector<std::string>& names);

// What to say to someone who typed `name` for one of `known`: DidYouMean if some are close, else
// "choose from: a, b, c".
std::string Suggestion(absl::string_view name, const std::vector<std::string>& known);

// How the error for an unknown solver begins. Advice follows it.
std::string NoSuchSolver(absl::string_view name);

}  // namespace puzzled
