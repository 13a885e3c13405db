// A map of walls and floor.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::grid {

// Counted from 1, at the top left of the first floor.
struct Place {
  static constexpr char kTypeName[] = "place";

  int64_t floor = 1;
  int64_t row = 0;  // 0 if there is no place.
  int64_t column = 0;

  bool given() const { return row != 0; }

  static absl::StatusOr<Place> Parse(absl::string_view text) {
    std::vector<int64_t> numbers;
    bool valid = true;
    for (const absl::string_view word :
         absl::StrSplit(text, absl::ByAnyChar(", ()[]"), absl::SkipEmpty())) {
      valid &= absl::SimpleAtoi(word, &numbers.emplace_back()) && numbers.back() > 0;
    }
    if (text.empty()) return Place();
    if (valid && numbers.size() == 2) return Place{1, numbers[0], numbers[1]};
    if (valid && numbers.size() == 3) return Place{numbers[0], numbers[1], numbers[2]};
    return Invalid(Quote(text), " is not ROW,COLUMN or FLOOR,ROW,COLUMN, counted from 1");
  }

  std::string Text() const {
    if (!given()) return "";
    return floor == 1 ? absl::StrCat(row, ",", column) : absl::StrCat(floor, ",", row, ",", column);
  }
};

struct Size {
  int64_t floors = 1;
  int64_t rows = 0;
  int64_t columns = 0;

  int64_t cells() const { return floors * rows * columns; }

  // The place of a cell, with cells counted from 0 in the order of reading.
  Place PlaceOf(int64_t cell) const {
    return {cell / columns / rows + 1, cell / columns % rows + 1, cell % columns + 1};
  }
};

// What the characters of some file stand for: `#`, `.`, a digit, `S` or `E`.
class Legend {
 public:
  // `written` must outlive it.
  constexpr Legend(const char* written, const char* meant) : written_(written) {
    for (size_t i = 0; written[i] != '\0'; ++i) {
      meanings_[static_cast<uint8_t>(written[i])] = meant[i];
    }
  }

  // 0 for a character that it lacks.
  char operator[](char written) const { return meanings_[static_cast<uint8_t>(written)]; }
  const char* written() const { return written_; }

 private:
  const char* written_;
  std::array<char, 256> meanings_ = {};
};

class Map {
 public:
  // A cell's index. Walls surround each floor, so that no step needs to be checked for the edge.
  using Index = uint32_t;
  static constexpr int64_t kBorder = 2;

  static absl::Status CheckSize(Size size) {
    constexpr int64_t kMaxIndices = 1 << 24;
    const auto [least, most] = std::minmax({size.floors, size.rows, size.columns});
    if (least < 1) return Invalid("it needs at least one row and one column");
    const auto area = static_cast<__int128_t>(size.rows) * size.columns;
    if (most < kMaxIndices && area < kMaxIndices && IndicesFor(size) <= kMaxIndices) {
      return absl::OkStatus();
    }
    return Invalid("it is too large: the most is 4000 by 4000, or about as many cells");
  }

  // `cells` has the rows one after another, and `size` has been checked.
  static absl::StatusOr<Map> FromCells(Size size, absl::string_view cells, const Legend& legend) {
    Map map;
    map.size_ = size;
    map.cells_.assign(IndicesFor(size), '#');
    for (int64_t first = 0; first < size.cells(); first += size.columns) {
      char* const row = &map.cells_[map.IndexOf(size.PlaceOf(first))];
      for (int64_t column = 0; column < size.columns; ++column) {
        const char meaning = legend[cells[first + column]];
        row[column] = meaning;
        if (meaning >= '#' && meaning <= '.') continue;
        absl::Status noted = map.NoteRareCell(row[column], first + column, cells, legend);
        if (!noted.ok()) return noted;
      }
    }
    return map;
  }

  std::string Text() const {
    std::string text;
    for (int64_t first = 0; first < size_.cells(); first += size_.columns) {
      const Place place = size_.PlaceOf(first);
      if (first > 0) text += place.row == 1 ? "//" : "/";
      text += Row(place, start, goal);
    }
    return text;
  }

  // The row of `place`, with S and E if they are on it.
  std::string Row(Place place, Place from, Place to) const {
    std::string row = cells_.substr(IndexOf({place.floor, place.row, 1}), size_.columns);
    if (to.floor == place.floor && to.row == place.row) row[to.column - 1] = 'E';
    if (from.floor == place.floor && from.row == place.row) row[from.column - 1] = 'S';
    return row;
  }

  const Size& size() const { return size_; }
  bool has_costs() const { return has_costs_; }
  Index indices() const { return cells_.size(); }
  Index row_stride() const { return size_.columns + kBorder; }
  Index floor_stride() const { return (size_.rows + kBorder) * row_stride(); }

  bool Contains(Place place) const {
    return place.floor <= size_.floors && place.row <= size_.rows && place.column <= size_.columns;
  }
  Index IndexOf(Place place) const {
    return (place.floor - 1) * floor_stride() + (place.row - 1 + kBorder) * row_stride() +
           place.column - 1 + kBorder;
  }
  Place PlaceOf(Index index) const {
    const Index inner = index - IndexOf({1, 1, 1});
    return {inner / floor_stride() + 1, inner % floor_stride() / row_stride() + 1,
            inner % row_stride() + 1};
  }

  // `#`, `.` or a digit.
  char operator[](Index index) const { return cells_[index]; }

  Place start;  // Where the map has its marks, if it does.
  Place goal;

 private:
  static int64_t IndicesFor(Size size) {
    return (size.floors * (size.rows + kBorder) + kBorder) * (size.columns + kBorder) + kBorder;
  }

  // For a cell that is neither a wall nor plain floor.
  absl::Status NoteRareCell(char& meaning, int64_t cell, absl::string_view cells,
                            const Legend& legend) {
    if (absl::ascii_isdigit(meaning)) {
      has_costs_ |= meaning != '1';
      return absl::OkStatus();
    }
    const Place place = size_.PlaceOf(cell);
    if (meaning == '\0') {
      return Invalid(Quote(cells.substr(cell, 1)), " at ", place.Text(), " is none of ",
                     legend.written());
    }
    Place& mark = meaning == 'S' ? start : goal;
    if (mark.given()) {
      return Invalid("it has two ", meaning == 'S' ? "starts" : "goals", ", at ", mark.Text(),
                     " and ", place.Text());
    }
    mark = place;
    meaning = '.';
    return absl::OkStatus();
  }

  Size size_;
  std::string cells_;
  bool has_costs_ = false;
};

}  // namespace puzzled::grid
