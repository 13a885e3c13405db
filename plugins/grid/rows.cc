#include "plugins/grid/rows.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "plugins/reading/csv.h"
#include "plugins/reading/fault.h"
#include "plugins/reading/json.h"
#include "plugins/reading/lines.h"
#include "puzzled/checkpoint.h"
#include "puzzled/quote.h"

namespace puzzled::grid {
namespace {

using reading::Refuse;
using Strings = std::vector<std::string>;

// It only asks for a character to be shown as an emoji.
constexpr char kVariationSelector[] = "\uFE0F";

std::vector<absl::string_view> WordsOf(absl::string_view row) {
  return absl::StrSplit(row, absl::ByAnyChar(" \t,;"), absl::SkipEmpty());
}

class WallMarker {
 public:
  explicit WallMarker(absl::string_view wall) {
    replacements_.emplace_back(kVariationSelector, "");
    for (const absl::string_view character : Characters(wall)) {
      if (character == kVariationSelector) continue;
      replacements_.emplace_back(character, absl::string_view(&kGivenWall, 1));
    }
  }

  std::string operator()(absl::string_view row) const {
    Checkpoint();
    return absl::StrReplaceAll(row, replacements_);
  }

 private:
  std::vector<std::pair<absl::string_view, absl::string_view>> replacements_;
};

void AddCell(const std::string& cell, size_t row_number, std::string& row) {
  if (cell.size() > 1 &&
      Characters(absl::StrReplaceAll(cell, {{kVariationSelector, ""}})).size() != 1) {
    Refuse(Quote(cell), " in row ", row_number,
           " is no cell: each is one character, so costs go from 0 to 9");
  }
  row += cell.empty() ? " " : cell;
}

void AddJsonRow(const reading::Json& item, Strings& rows) {
  std::string& row = rows.emplace_back(item.is_string() ? item.get<std::string>() : "");
  if (item.is_array()) {
    for (const reading::Json& element : item) {
      const std::string cell = reading::TextOf(element);
      AddCell(cell.empty() ? element.dump() : cell, rows.size(), row);
    }
  }
  if (row.empty()) {
    Refuse("row ", rows.size(), " of its JSON is neither a list of cells nor a string");
  }
}

Strings ReadJsonRows(absl::string_view text) {
  Strings rows;
  reading::ReadJson(text, [&](const std::string& list, const reading::Json& item) {
    Checkpoint();
    if (!list.empty()) Refuse("its JSON is an object; give the list of rows by itself");
    const bool is_floor = item.is_array() && !item.empty() && item[0].is_array();
    if (!is_floor) return AddJsonRow(item, rows);
    for (const reading::Json& row : item) AddJsonRow(row, rows);
    rows.emplace_back();
  });
  return rows;
}

// Without the blank ones at either end, unless one is as wide as the map and so may be floor.
std::vector<absl::string_view> SplitRows(absl::string_view text) {
  constexpr size_t kMaxRows = 1 << 23;
  std::vector<absl::string_view> rows;
  size_t width = 0;
  reading::Lines lines(text);
  while (const std::optional<reading::Line> line = lines.Next()) {
    for (const absl::string_view row : absl::StrSplit(line->text, '/')) {
      rows.push_back(row);
      if (!reading::IsBlank(row)) width = std::max(width, row.size());
      if (rows.size() > kMaxRows) Refuse("it has more than ", kMaxRows, " rows");
    }
  }
  if (width == 0) return {};
  const auto is_row = [&](absl::string_view row) {
    return !reading::IsBlank(row) || (row.size() == width && !absl::StrContains(row, '\t'));
  };
  while (!is_row(rows.back())) rows.pop_back();
  rows.erase(rows.begin(), absl::c_find_if(rows, is_row));
  return rows;
}

// The lines `type octile`, `height H`, `width W` and `map`, and then the rows.
Strings ReadMovingAi(const std::vector<absl::string_view>& lines) {
  constexpr size_t kHeaderLines = 4;
  const auto size_called = [&](absl::string_view name) {
    for (size_t line = 1; line < std::min(kHeaderLines, lines.size()); ++line) {
      const std::vector<absl::string_view> words = WordsOf(lines[line]);
      size_t size = 0;
      if (words.size() == 2 && words[0] == name && absl::SimpleAtoi(words[1], &size)) return size;
    }
    Refuse("it begins as a map of Moving AI, but has no `", name, "` in its first three lines");
  };
  const size_t height = size_called("height");
  const size_t width = size_called("width");
  if (lines.size() < kHeaderLines || absl::StripAsciiWhitespace(lines[3]) != "map") {
    Refuse("it begins as a map of Moving AI, but its fourth line is not `map`");
  }
  Strings rows;
  for (size_t line = kHeaderLines; line < lines.size(); ++line) {
    rows.emplace_back(absl::StripAsciiWhitespace(lines[line]));
    if (rows.back().size() == width) continue;
    Refuse("row ", rows.size(), " has ", rows.back().size(), " cells, but the width is ", width);
  }
  if (rows.size() != height) Refuse("it has ", rows.size(), " rows, but the height is ", height);
  return rows;
}

// A first row such as `3 4` may be cells, but not if it is also the size of the rest.
void RefuseSizeLine(const std::vector<absl::string_view>& rows) {
  const std::vector<absl::string_view> words = WordsOf(rows[0]);
  if (rows.size() < 2 || words.size() != 2 || !absl::c_all_of(words, reading::IsDigits)) return;
  const size_t parted = WordsOf(rows[1]).size();
  const std::string width =
      absl::StrCat(parted > 1 ? parted : absl::StripAsciiWhitespace(rows[1]).size());
  const std::string height = absl::StrCat(rows.size() - 1);
  if (std::minmax<absl::string_view>(width, height) != std::minmax(words[0], words[1])) return;
  Refuse("its first line, ", Quote(rows[0]),
         ", looks like its size; if it is, take it out or use "
         "replay, and if it is a row, write it with no blank");
}

// 0 if the rows are no table.
char FindSeparator(const std::vector<absl::string_view>& rows, absl::string_view wall) {
  const auto parts_cells = [](char separator, absl::string_view row) {
    return absl::StrContains(separator == '\t' ? absl::StripAsciiWhitespace(row) : row, separator);
  };
  for (const char separator : {',', ';', '\t'}) {
    if (absl::StrContains(wall, separator)) continue;
    if (absl::c_any_of(rows, [&](auto row) { return parts_cells(separator, row); })) {
      return separator;
    }
  }
  return 0;
}

Strings ReadTable(const std::vector<absl::string_view>& lines, char separator) {
  Strings rows;
  reading::CsvReader csv(separator);
  for (const absl::string_view line : lines) {
    Checkpoint();
    std::string& row = rows.emplace_back();
    if (!csv.Add({rows.size(), line})) csv.Finish();
    for (const std::string& cell : csv.fields()) AddCell(cell, rows.size(), row);
  }
  return rows;
}

bool AnyRowHas(const Strings& rows, absl::string_view characters) {
  return absl::c_any_of(rows, [&](const std::string& row) {
    return row.find_first_of(characters.data(), 0, characters.size()) != std::string::npos;
  });
}

bool HasWrittenFloor(const Strings& rows) { return AnyRowHas(rows, ".0123456789"); }

bool HasInnerBlank(absl::string_view row) {
  return absl::StrContains(absl::StripAsciiWhitespace(row), ' ');
}

// Whether a blank follows every cell but the last.
bool IsSpacedOut(absl::string_view row) {
  row = absl::StripAsciiWhitespace(row);
  return std::adjacent_find(row.begin(), row.end(),
                            [](char a, char b) { return a != ' ' && b != ' '; }) == row.end();
}

bool HasBlankOddColumns(const Strings& rows) {
  const size_t first = rows[0].find_first_not_of(' ');
  return absl::c_all_of(rows, [&](const std::string& row) {
    for (size_t at = 1 - first % 2; at < row.size(); at += 2) {
      if (row[at] != ' ') return false;
    }
    return true;
  });
}

// A margin that every row has is no part of the map, if a wall keeps the walker out of it anyway.
void RemoveMargin(Strings& rows) {
  size_t margin = std::string::npos;
  for (const std::string& row : rows) margin = std::min(margin, row.find_first_not_of(" \t"));
  if (margin == 0) return;
  for (std::string& row : rows) {
    row.erase(0, margin);
    if (row.empty() || row[0] == '#' || row[0] == kGivenWall) continue;
    Refuse(
        "every row begins with a blank, which could be floor or a margin; take the margin out, "
        "or write . for floor");
  }
}

// An editor may have taken the blanks from the ends of the rows.
void PadWithFloor(Strings& rows) {
  constexpr size_t kMaxCells = 1 << 24;
  if (absl::c_linear_search(rows, "")) {
    Refuse("an empty line could be a row of floor, or part two floors; write . for floor");
  }
  size_t width = 0;
  for (const std::string& row : rows) width = std::max(width, row.size());
  if (width * rows.size() > kMaxCells) Refuse("it has more than ", kMaxCells, " cells");
  for (std::string& row : rows) row.resize(width, ' ');
}

void RefuseBlanks(const Strings& rows) {
  for (size_t index = 0; index < rows.size(); ++index) {
    if (!absl::StrContains(rows[index], ' ')) continue;
    Refuse("row ", index + 1,
           " has a blank or an empty cell, but the map also has . or digits; write floor one way, "
           "and each cell as one character, with blanks between all of them or none");
  }
}

// They are in a drawing that has no other way to write floor. Digits there may be costs, if its
// walls show that it is not a table of numbers.
bool AreBlanksFloor(const Strings& rows) {
  const auto has_long_wall = [](const std::string& row) {
    return absl::StrContains(row, "##") || absl::StrContains(row, std::string(2, kGivenWall));
  };
  const bool has_inner = absl::c_any_of(rows, HasInnerBlank);
  if (HasWrittenFloor(rows)) {
    return has_inner && !AnyRowHas(rows, ".") && absl::c_any_of(rows, has_long_wall);
  }
  // An indent that every row has is no floor.
  const size_t indent = rows[0].find_first_not_of(" \t");
  const auto has_floor_at_an_end = [&](const std::string& row) {
    return !row.empty() && (row.find_first_not_of(" \t") != indent || row.back() == ' ');
  };
  return has_inner || absl::c_any_of(rows, has_floor_at_an_end);
}

// Blanks that are not floor may only indent the rows, or stand between all the cells.
Strings FromDrawing(Strings rows) {
  if (!AreBlanksFloor(rows)) {
    const bool is_spaced = absl::c_all_of(rows, IsSpacedOut);
    for (std::string& row : rows) {
      absl::StripAsciiWhitespace(&row);
      if (is_spaced) std::erase(row, ' ');
    }
    RefuseBlanks(rows);
    return rows;
  }
  const bool is_one_wide_row = rows.size() == 1 && absl::StrContains(rows[0], "  ");
  if (HasBlankOddColumns(rows) && !is_one_wide_row) {
    Refuse(
        "its blanks could be floor, or only stand between the cells; write . for floor, or take "
        "them out");
  }
  RemoveMargin(rows);
  PadWithFloor(rows);
  return rows;
}

// Empty fields are floor too, unless it is written otherwise. A spreadsheet may then still end
// every row with one.
Strings FromTable(Strings rows) {
  if (!HasWrittenFloor(rows)) return rows;
  for (std::string& row : rows) absl::StripTrailingAsciiWhitespace(&row);
  RefuseBlanks(rows);
  return rows;
}

}  // namespace

bool IsJson(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(reading::Unwrapped(text));
  if (!absl::ConsumePrefix(&text, "[") && !absl::ConsumePrefix(&text, "{")) return false;
  return !absl::StartsWith(text, "]");  // A wall may be drawn as [][].
}

std::vector<absl::string_view> Characters(absl::string_view text) {
  std::vector<absl::string_view> characters;
  while (!text.empty()) {
    size_t size = 1;
    while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
    characters.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return characters;
}

Rows ReadRows(absl::string_view text, absl::string_view wall) {
  const WallMarker mark_walls(wall);
  const auto marked = [&](const auto& rows) {
    Strings strings;
    for (const auto& row : rows) strings.push_back(mark_walls(row));
    return strings;
  };
  if (IsJson(text)) return {marked(ReadJsonRows(reading::Unwrapped(text)))};
  const std::vector<absl::string_view> lines = SplitRows(reading::Unwrapped(text));
  if (lines.empty()) return {};
  if (absl::StartsWith(lines[0], "type ")) return {marked(ReadMovingAi(lines)), true};

  RefuseSizeLine(lines);
  const char separator = FindSeparator(lines, wall);
  if (separator != 0) return {FromTable(marked(ReadTable(lines, separator)))};
  return {FromDrawing(marked(lines))};
}

}  // namespace puzzled::grid
