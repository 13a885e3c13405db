#include "plugins/grid/written_map.h"

#include <algorithm>
#include <bitset>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "plugins/grid/rows.h"
#include "plugins/reading/fault.h"
#include "plugins/reading/lines.h"
#include "puzzled/checkpoint.h"

namespace puzzled::grid {
namespace {

using reading::Refuse;

using CharacterSet = std::bitset<256>;

CharacterSet SetOf(absl::string_view text) {
  CharacterSet set;
  for (const unsigned char byte : text) set[byte] = true;
  return set;
}

// The two halves of a Legend.
struct Meanings {
  void Add(absl::string_view characters, char meaning) {
    absl::StrAppend(&written, characters);
    meant.append(characters.size(), meaning);
  }

  std::string written;
  std::string meant;
};

// Swamp is passable. Water is too, but only from water, so a walker on land cannot enter it.
Meanings MovingAiMeanings(bool has_wall) {
  Meanings meanings;
  meanings.Add(".GS", '.');
  meanings.Add("@OTW", has_wall ? '.' : '#');
  return meanings;
}

// Whether 1 may well stand for a wall. It does in a map of 0 and 1, which may mark its ends with
// other digits; and beside `.`, a cost of 1 would say nothing.
bool MayHaveWallsOfDigits(const std::string& cells, const CharacterSet& used) {
  constexpr int kMaxMarks = 2;
  const CharacterSet plain = used & ~SetOf("SAEBG");
  if ((plain & ~SetOf("01")).none()) return plain.any();
  if ((plain & ~SetOf(". 1")).none()) return used['1'];
  const auto is_mark = [](char cell) { return cell >= '2' && cell <= '9'; };
  return used['0'] && used['1'] && (plain & ~SetOf("0123456789")).none() &&
         std::ranges::count_if(cells, is_mark) <= kMaxMarks;
}

Meanings UsualMeanings(const CharacterSet& used, const std::string& wall) {
  Meanings meanings = {"0123456789", "0123456789"};
  const bool is_bit_wall = wall.find_first_of("01") != std::string::npos;
  if (is_bit_wall && (used & SetOf("23456789")).none()) meanings.meant.replace(0, 2, "..");
  if (wall.empty()) meanings.Add("#", '#');
  meanings.Add(". ", '.');
  meanings.Add("SA", 'S');
  meanings.Add("EBG", 'E');
  return meanings;
}

// Names the first, and lists the others that could be meant as walls.
[[noreturn]] void RefuseUnknown(const Rows& written, const CharacterSet& known, std::string wall) {
  constexpr size_t kMaxSuggested = 16;
  std::string first;
  for (size_t row = 0; row < written.rows.size(); ++row) {
    const std::vector<absl::string_view> cells = Characters(written.rows[row]);
    for (size_t column = 0; column < cells.size(); ++column) {
      const absl::string_view cell = cells[column];
      if (known[static_cast<uint8_t>(cell[0])] || absl::StrContains(wall, cell)) continue;
      if (first.empty()) first = absl::StrCat(Quote(cell), " at ", row + 1, ",", column + 1);
      if (wall.size() < kMaxSuggested) absl::StrAppend(&wall, cell);
    }
  }
  if (!written.is_moving_ai && absl::StrContains(wall, 's') &&
      wall.find_first_of("eg") != wall.npos) {
    Refuse(first, " has no meaning; write the start as S and the goal as E or G, in capitals");
  }
  Refuse(first, " is none of ",
         written.is_moving_ai ? ".GS@OTW" : "the walls, . or a digit, S or A, E, B or G",
         "; write . for floor, and list any other walls, as in wall=", Quote(wall));
}

Size SizeOf(const std::vector<std::string>& rows) {
  Size size = {0, 0, 0};
  int64_t rows_here = 0;  // Of this floor.
  for (size_t index = 0; index <= rows.size(); ++index) {
    if (index < rows.size() && !rows[index].empty()) {
      ++rows_here;
      if (size.columns == 0) size.columns = std::ssize(rows[index]);
      if (std::ssize(rows[index]) == size.columns) continue;
      Refuse("row ", index + 1, " has ", rows[index].size(), " characters, but the first has ",
             size.columns);
    }
    if (rows_here == 0) continue;
    if (size.floors > 0 && rows_here != size.rows) {
      Refuse("floor ", size.floors + 1, " has ", rows_here, " rows, but the first has ", size.rows,
             "; a blank line parts two floors");
    }
    ++size.floors;
    size.rows = std::exchange(rows_here, 0);
  }
  if (const absl::Status fits = Map::CheckSize(size); !fits.ok()) Refuse(fits.message());
  if (size.floors > 2 && size.rows == 1) {
    Refuse(
        "a blank line parts two floors, so each row would be a floor; if they are one floor, "
        "take the blank lines out");
  }
  return size;
}

Shared<Map> ReadMap(absl::string_view text, const std::string& wall) {
  const Rows written = ReadRows(text, wall);
  const std::string cells = absl::StrJoin(written.rows, "");
  const CharacterSet used = SetOf(cells);
  if (wall.empty() && MayHaveWallsOfDigits(cells, used)) {
    Refuse(
        "its digits could be walls or costs, so say which are walls: wall=1, wall=0, or 'wall=#' "
        "if the digits are costs");
  }
  Meanings meanings =
      written.is_moving_ai ? MovingAiMeanings(!wall.empty()) : UsualMeanings(used, wall);
  meanings.Add({&kGivenWall, 1}, '#');
  const CharacterSet known = SetOf(meanings.written);
  if ((used & ~known).any()) {
    RefuseUnknown(written, known, wall.empty() && used['#'] ? "#" : wall);
  }
  const Size size = SizeOf(written.rows);
  Checkpoint();
  absl::StatusOr<Map> map =
      Map::FromCells(size, cells, Legend(meanings.written.c_str(), meanings.meant.c_str()));
  if (!map.ok()) Refuse(map.status().message());
  return Shared(*std::move(map));
}

}  // namespace

absl::StatusOr<WrittenMap> WrittenMap::Parse(absl::string_view text) {
  if (absl::StrContains(text, kGivenWall)) return Invalid("it holds a control character");
  WrittenMap map;
  map.text_ = std::string(text);
  return map;
}

std::string WrittenMap::Text() const {
  if (made_) return (*made_)->Text();
  const char* const line_end = IsJson(text_) ? " " : "/";
  std::string text;
  reading::Lines lines(reading::Unwrapped(text_));
  while (const std::optional<reading::Line> line = lines.Next()) {
    const bool is_table = absl::StrContains(absl::StripAsciiWhitespace(line->text), '\t') &&
                          !absl::StrContains(line->text, ',');
    absl::StrAppend(&text, line->number > 1 ? line_end : "",
                    absl::StrReplaceAll(line->text, {{"\t", is_table ? "," : " "}}));
  }
  return text;
}

absl::StatusOr<Shared<Map>> WrittenMap::Read(const std::string& wall) const {
  constexpr size_t kMaxWallBytes = 256;
  if (made_) return *made_;
  if (wall.size() > kMaxWallBytes || wall.find_first_of("/ ") != std::string::npos) {
    return Invalid("wall: it lists up to ", kMaxWallBytes,
                   " bytes of characters, with no blank or slash among them");
  }
  return read_.Get(wall, [&]() -> absl::StatusOr<Shared<Map>> {
    absl::StatusOr<Shared<Map>> map = reading::Catching([&] { return ReadMap(text_, wall); });
    if (!map.ok()) return Invalid("map: ", map.status().message());
    return map;
  });
}

}  // namespace puzzled::grid
