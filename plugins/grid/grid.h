// Find the way through a maze. A step goes to any cell that is no wall, and costs the digit there,
// or else 1. On a map of several floors, a step may also go straight to the next floor or the
// previous.

#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/str_replace.h"
#include "plugins/grid/drawing.h"
#include "plugins/grid/map.h"
#include "plugins/grid/random_map.h"
#include "plugins/grid/written_map.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct Grid {
  static constexpr char kName[] = "grid";
  static constexpr char kSummary[] = "Find the shortest or cheapest way through a maze";
  static constexpr char kExample[] = "S..#..../.#.#.##./.#...#../.###.#.#/.....#.E";
  static constexpr char kStartParameter[] = "from";
  static constexpr bool kReversible = true;
  using State = grid::Map::Index;

  static constexpr int64_t kMaxRandomSide = 200;

  enum class Step { kSide, kKing, kKnight };

  struct Way {
    int down;
    int right;
    const char* name;
  };
  static constexpr auto kSides =
      std::to_array<Way>({{-1, 0, "U"}, {1, 0, "D"}, {0, -1, "L"}, {0, 1, "R"}});
  static constexpr auto kCorners =
      std::to_array<Way>({{-1, -1, "UL"}, {-1, 1, "UR"}, {1, -1, "DL"}, {1, 1, "DR"}});
  static constexpr auto kJumps = std::to_array<Way>({{-2, -1, "UUL"},
                                                     {-2, 1, "UUR"},
                                                     {-1, -2, "ULL"},
                                                     {-1, 2, "URR"},
                                                     {1, -2, "DLL"},
                                                     {1, 2, "DRR"},
                                                     {2, -1, "DDL"},
                                                     {2, 1, "DDR"}});

  Shared<grid::WrittenMap> written;
  grid::Place from;
  grid::Place to;
  Step step = Step::kSide;
  std::string wall;
  Shared<grid::Map> map;
  State goal = 0;

  void Parameters(auto declare) {
    declare.Required(
        "map", written,
        "rows of # for a wall, . or a blank for floor or a digit for its cost, with S or A for the "
        "start and E, B or G for the goal; or a JSON matrix, or a .map of Moving AI");
    declare("from", from, "ROW,COLUMN or FLOOR,ROW,COLUMN, counted from 1, in place of S");
    declare("to", to, "likewise, in place of E");
    declare("step", step, OneOf{"side", "king", "knight"}, "which cells are one move away");
    declare.ByName("wall", wall,
                   "the characters that are walls, in place of #; a map of 0 and 1 needs it");
  }

  absl::Status Prepare() {
    if (absl::Status read = ReadMap(); !read.ok()) return read;
    if (!from.given()) from = map->start;
    if (!to.given()) to = map->goal;
    absl::Status status = CheckEnd("from", from, "S or A");
    status.Update(CheckEnd("to", to, "E, B or G"));
    if (status.ok()) goal = map->IndexOf(to);
    return status;
  }

  State Start() const { return map->IndexOf(from); }
  State Goal() const { return goal; }
  bool UnitCosts() const { return !map->has_costs(); }

  void Moves(State at, auto move) const {
    const grid::Map& cells = *map;
    const auto enter = [&](State next, const char* name) {
      const char cell = cells[next];
      if (cell != '#') move(next, Cost{cell == '.' ? 1 : cell - '0'}, name);
    };
    const auto go = [&, stride = cells.row_stride()](const auto& ways) {
#pragma GCC unroll 4
      for (const Way& way : ways) enter(at + way.down * stride + way.right, way.name);
    };
    if (step != Step::kKnight) go(kSides);
    if (step == Step::kKing) go(kCorners);
    if (step == Step::kKnight) go(kJumps);
    if (cells.size().floors == 1) return;
    if (at + cells.floor_stride() < cells.indices()) enter(at + cells.floor_stride(), "N");
    if (at >= cells.floor_stride()) enter(at - cells.floor_stride(), "P");
  }

  std::string Text(State at) const { return map->PlaceOf(at).Text(); }

  uint64_t StateCount() const { return map->indices(); }
  static uint64_t Rank(State at) { return at; }
  static State Unrank(uint64_t rank) { return rank; }

  Picture Draw(State at) const {
    Picture picture = grid::DrawMap(*map, map->PlaceOf(at), to);
    Moves(at, [&](State /*next*/, Cost /*cost*/, const char* name) {
      picture.Label(name, absl::StrReplaceAll(name, {{"U", "↑"},
                                                     {"D", "↓"},
                                                     {"L", "←"},
                                                     {"R", "→"},
                                                     {"N", "Next floor"},
                                                     {"P", "Previous floor"}}));
    });
    return picture;
  }

  void Randomize(Dice& dice) {
    if (dice.IsFree(written)) {
      grid::Size size;
      if (dice.KeepsSize() && ReadMap().ok()) {
        size.rows = std::min<int64_t>(map->size().rows, kMaxRandomSide);
        size.columns = std::min<int64_t>(map->size().columns, kMaxRandomSide);
      } else {
        dice.Growing(size.rows, 2, 10, kMaxRandomSide);
        dice.Growing(size.columns, 2, 14, kMaxRandomSide);
      }
      if (dice.IsFree(wall)) wall.clear();
      SetMap(size, grid::RandomCells(dice, size));
    }
    RandomizeEnds(dice);
  }

  // Those that the map does not mark.
  void RandomizeEnds(Dice& dice) {
    if (!ReadMap().ok()) return;
    const int64_t last = map->size().cells() - 1;
    if (dice.IsFree(from) && !map->start.given()) from = map->size().PlaceOf(dice.Between(0, last));
    if (dice.IsFree(to) && !map->goal.given()) {
      to = map->size().PlaceOf(last - dice.Between(0, last));
    }
  }

  // From cells of `#`, `.` and digits.
  void SetMap(grid::Size size, const std::string& cells) {
    static constexpr grid::Legend kLegend("#.0123456789", "#.0123456789");
    SetMap(grid::Map::FromCells(size, cells, kLegend).value());
  }

  void SetMap(grid::Map made) {
    written = Shared(grid::WrittenMap(std::move(made)));
    map = written->Read(wall).value();
  }

  absl::Status ReadMap() {
    const absl::StatusOr<Shared<grid::Map>> read = written->Read(wall);
    if (read.ok()) map = *read;
    return read.status();
  }

 private:
  absl::Status CheckEnd(const char* name, grid::Place place, const char* marks) const {
    if (!place.given()) return Invalid(name, ": a place is required, since the map has no ", marks);
    if (!map->Contains(place)) return Invalid(name, ": ", place.Text(), " is off the map");
    if ((*map)[map->IndexOf(place)] == '#') return Invalid(name, ": ", place.Text(), " is a wall");
    return absl::OkStatus();
  }
};

}  // namespace puzzled
