// A word as letters of any alphabet.

#pragma once

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <string>

#include "absl/strings/ascii.h"

namespace puzzled::ladder {

using Letters = std::u32string;

// The letters of a word, with each accent joined to its letter.
inline Letters LettersOf(const std::string& word) {
  if (std::ranges::all_of(word, absl::ascii_isascii)) return {word.begin(), word.end()};
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> composed(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(word.c_str())), &std::free);
  Letters letters;
  for (const utf8proc_uint8_t* at = composed.get(); at != nullptr && *at != 0;) {
    utf8proc_int32_t letter = 0;
    at += utf8proc_iterate(at, -1, &letter);
    letters += static_cast<char32_t>(letter);
  }
  return letters;
}

// Unicode's own folding would change a word's length, as it does that of "maße".
inline Letters InOneCase(Letters letters) {
  for (char32_t& letter : letters) {
    letter = letter == U'ς' ? U'σ' : utf8proc_tolower(static_cast<utf8proc_int32_t>(letter));
  }
  return letters;
}

inline std::string TextOf(char32_t letter) {
  std::array<utf8proc_uint8_t, 4> bytes = {};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

}  // namespace puzzled::ladder
