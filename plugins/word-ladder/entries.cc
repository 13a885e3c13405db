#include "plugins/word-ladder/entries.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "plugins/reading/csv.h"
#include "plugins/reading/fault.h"
#include "plugins/reading/json.h"
#include "plugins/reading/lines.h"

namespace puzzled::ladder {
namespace {

using reading::Line;
using Visit = absl::FunctionRef<void(absl::string_view entry)>;

std::optional<Line> NextWithData(reading::Lines& lines) {
  while (std::optional<Line> line = lines.Next()) {
    line->text = absl::StripAsciiWhitespace(line->text);
    const absl::string_view text = line->text;
    const bool is_comment = absl::StartsWith(text, "#") || absl::StartsWith(text, "//") ||
                            absl::StartsWith(text, ";") || absl::StartsWith(text, "* ");
    if (!text.empty() && !is_comment) return line;
  }
  return std::nullopt;
}

void ReadJsonWords(absl::string_view text, Visit visit) {
  std::optional<std::string> only_list;
  reading::ReadJson(text, [&](const std::string& list, const reading::Json& item) {
    if (!item.is_string() || list != only_list.value_or(list)) {
      reading::Refuse("its JSON is not one list of strings");
    }
    only_list = list;
    visit(item.get_ref<const std::string&>());
  });
}

// After the count, each line has a word, any /FLAGS, and any fields such as `po:noun`. An entry of
// several words is none of them.
void ReadHunspell(reading::Lines lines, Visit visit) {
  while (const std::optional<Line> line = NextWithData(lines)) {
    absl::string_view entry = line->text.substr(0, line->text.find_first_of("/\t"));
    if (const size_t colon = entry.find(':'); colon != absl::string_view::npos) {
      entry = entry.substr(0, entry.rfind(' ', colon));
    }
    entry = absl::StripTrailingAsciiWhitespace(entry);
    if (!entry.empty() && !absl::StrContains(entry, ' ')) visit(entry);
  }
}

// False if the first line is no header with the column `word`.
bool ReadTable(Line header, reading::Lines lines, Visit visit) {
  constexpr size_t kMaxHeaderBytes = 1000;
  const size_t separator = header.text.find_first_of(",;\t");
  if (separator == absl::string_view::npos || header.text.size() > kMaxHeaderBytes) return false;
  const auto is_words = [](absl::string_view name) {
    return absl::EqualsIgnoreCase(name, "word") || absl::EqualsIgnoreCase(name, "words");
  };
  const std::vector<absl::string_view> names =
      absl::StrSplit(header.text, absl::ByAnyChar(",;\t\" "));
  reading::Lines ahead = lines;
  if (std::ranges::none_of(names, is_words) || !NextWithData(ahead)) return false;

  reading::CsvReader csv(header.text[separator]);
  csv.Add(header);
  const size_t column = std::ranges::find_if(csv.fields(), is_words) - csv.fields().begin();
  if (column == csv.fields().size()) return false;
  while (const std::optional<Line> line = lines.Next()) {
    if (!csv.Add(*line) || column >= csv.fields().size()) continue;
    const std::string& entry = csv.fields()[column];
    if (!entry.empty() && !absl::StrContains(entry, ' ')) visit(entry);
  }
  csv.Finish();
  return true;
}

// A word, a separator, and then words with nothing but blanks between them.
bool HasMeaning(absl::string_view line) {
  const size_t separator = line.find_first_of(" \t,;");
  if (separator == absl::string_view::npos || line[separator] == ' ') return false;
  const absl::string_view rest = absl::StripAsciiWhitespace(line.substr(separator + 1));
  const absl::string_view field = rest.substr(0, rest.find_first_of("\t,;"));
  return absl::StrContains(absl::StripAsciiWhitespace(field), ' ');
}

void ReadPlainList(reading::Lines lines, Visit visit) {
  while (const std::optional<Line> line = NextWithData(lines)) {
    const absl::string_view data = line->text.substr(0, line->text.find(" #"));
    if (HasMeaning(data)) {
      reading::RefuseLine(line->number,
                          "it could be a word and its meaning; if it is, put a header "
                          "such as `word,meaning` first, and if not, use one separator");
    }
    for (const absl::string_view entry :
         absl::StrSplit(data, absl::ByAnyChar(" \t,;\""), absl::SkipEmpty())) {
      visit(entry);
    }
  }
}

}  // namespace

void ReadEntries(absl::string_view text, Visit visit) {
  text = reading::Unwrapped(text);
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (absl::StartsWith(start, "[") || absl::StartsWith(start, "{")) {
    return ReadJsonWords(text, visit);
  }

  reading::Lines rest(text);
  const std::optional<Line> first = NextWithData(rest);
  if (!first) return;
  if (reading::IsDigits(first->text) && absl::StrContains(text, '/')) {
    return ReadHunspell(rest, visit);
  }
  if (!ReadTable(*first, rest, visit)) ReadPlainList(reading::Lines(text), visit);
}

}  // namespace puzzled::ladder
