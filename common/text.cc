#include "common/text.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace puzzled {
namespace {

constexpr size_t kMaxQuotedBytes = 48;

bool IsControl(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

size_t EditDistance(absl::string_view a, absl::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i <= b.size(); ++i) {
      const size_t replace = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replace, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

// Boost's decoder is all in its header, so a plugin has no further library to link.
Utf8Character FirstCharacter(absl::string_view text) {
  namespace utf = boost::locale::utf;
  const char* next = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(next, text.data() + text.size());
  if (code == utf::incomplete) return {Utf8Character::kCutShort};
  if (code == utf::illegal) return {Utf8Character::kInvalid};
  return {Utf8Character::kValid, code, static_cast<size_t>(next - text.data())};
}

bool IsUtf8(absl::string_view text) {
  while (!text.empty()) {
    const Utf8Character character = FirstCharacter(text);
    if (character.kind != Utf8Character::kValid) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

std::string Printable(absl::string_view text, size_t max_bytes) {
  std::string printable;
  while (!text.empty()) {
    if (printable.size() >= max_bytes) return printable + "...";
    const Utf8Character character = FirstCharacter(text);
    if (character.kind == Utf8Character::kValid && !IsControl(character.code)) {
      printable.append(text.data(), character.size);
    } else {
      for (const unsigned char byte : text.substr(0, character.size)) {
        absl::StrAppend(&printable, "\\x", absl::Hex(byte, absl::kZeroPad2));
      }
    }
    text.remove_prefix(character.size);
  }
  return printable;
}

std::string Quoted(absl::string_view text) {
  return absl::StrCat("\"", Printable(text, kMaxQuotedBytes), "\"");
}

std::string WithPlainPrimes(absl::string_view text) {
  return absl::StrReplaceAll(
      text, {{"’", "'"}, {"‘", "'"}, {"′", "'"}, {"ʼ", "'"}, {"ʹ", "'"}, {"´", "'"}, {"`", "'"}});
}

std::string Counted(uint64_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string DidYouMean(const std::vector<std::string>& names) {
  return absl::StrCat("did you mean ", absl::StrJoin(names, " or "), "?");
}

std::string Suggestion(absl::string_view name, const std::vector<std::string>& known) {
  if (known.empty()) return "there are none";
  const std::string typed = absl::AsciiStrToLower(name.substr(0, kMaxQuotedBytes));
  std::vector<std::string> close;
  for (const std::string& candidate : known) {
    const bool part = typed.size() >= 3 && absl::StrContains(candidate, typed);
    if (part || EditDistance(typed, candidate) <= (candidate.size() + 1) / 3) {
      close.push_back(candidate);
    }
  }
  if (close.empty()) return absl::StrCat("choose from: ", absl::StrJoin(known, ", "));
  return DidYouMean(close);
}

std::string NoSuchSolver(absl::string_view name) {
  return absl::StrCat("no solver is called ", Quoted(name), "; ");
}

}  // namespace puzzled
