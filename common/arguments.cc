#include "common/arguments.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/text.h"

namespace puzzled {
namespace {

bool IsName(absl::string_view text) {
  return !text.empty() && absl::ascii_isalpha(text[0]) &&
         std::all_of(text.begin(), text.end(),
                     [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; });
}

}  // namespace

bool IsSolverName(absl::string_view name) {
  return !name.empty() && name[0] != '-' && std::all_of(name.begin(), name.end(), [](char c) {
    return absl::ascii_islower(c) || absl::ascii_isdigit(c) || c == '-' || c == '_';
  });
}

absl::StatusOr<std::vector<std::string>> SplitWords(absl::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  bool in_quotes = false;
  char before = ' ';
  for (const char c : line) {
    const bool follows_quote = std::exchange(before, c) == '"';
    if (c == ' ' && !in_quotes) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == '"') {
      if (follows_quote && !in_quotes) words.back() += c;
      in_quotes = !in_quotes;
    } else {
      words.back() += c;
    }
  }
  if (in_quotes) return absl::InvalidArgumentError("a double quote is never closed");
  return words;
}

std::string QuoteIfSpaced(absl::string_view word) {
  const bool is_plain = !word.empty() && word.find_first_of(" \"") == absl::string_view::npos;
  if (is_plain) return std::string(word);
  return absl::StrCat("\"", absl::StrReplaceAll(word, {{"\"", "\"\""}}), "\"");
}

absl::StatusOr<std::map<std::string, std::string>> NameArguments(
    const std::vector<std::string>& words, const std::vector<std::string>& parameters) {
  std::map<std::string, std::string> arguments;
  bool by_name = false;
  for (const std::string& word : words) {
    const size_t equals = word.find('=');
    if (equals != std::string::npos && IsName(absl::string_view(word).substr(0, equals))) {
      by_name = true;
      const auto [entry, added] =
          arguments.emplace(word.substr(0, equals), word.substr(equals + 1));
      if (!added) return absl::InvalidArgumentError(entry->first + " is given twice");
    } else if (by_name) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(word), " follows a name=value, so it needs a name too (a list goes in quotes)"));
    } else if (arguments.size() == parameters.size()) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(word), " is one value too many; the parameters by position are ",
                       parameters.empty() ? "none" : absl::StrJoin(parameters, ", "),
                       " (a value with spaces goes in quotes)"));
    } else {
      arguments.emplace(parameters[arguments.size()], word);
    }
  }
  return arguments;
}

}  // namespace puzzled
