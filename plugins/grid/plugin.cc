#include <algorithm>

#include "absl/strings/str_join.h"
#include "plugins/grid/grid.h"

namespace puzzled {
namespace {

using grid::Size;

// Reads the rows of a map. Its marks become `from` and `to`.
void ReadMap(auto& values, Size size, const grid::Legend& legend, Grid& grid) {
  values.EndRecord();
  if (const absl::Status fits = grid::Map::CheckSize(size); !fits.ok()) {
    return values.RefuseFile("map: ", fits.message());
  }
  std::string cells;
  cells.reserve(size.cells());
  for (int64_t row = 0; row < size.floors * size.rows && values.ok(); ++row) {
    values.Row(size.columns, cells);
  }
  if (!values.ok()) return;
  absl::StatusOr<grid::Map> map = grid::Map::FromCells(size, cells, legend);
  if (!map.ok()) return values.Refuse("map: ", map.status().message());
  if (map->start.given()) grid.from = std::exchange(map->start, {});
  if (map->goal.given()) grid.to = std::exchange(map->goal, {});
  grid.SetMap(*std::move(map));
}

// `legend` leads from the map's characters to the judge's. The ends are marked if it has S.
void WriteMap(Output& out, const Grid& grid, const grid::Legend& legend,
              const char* after_floor = "") {
  const Size size = grid.map->size();
  const bool has_marks = legend['S'] != '\0';
  for (int64_t first = 0; first < size.cells(); first += size.columns) {
    const grid::Place place = size.PlaceOf(first);
    std::string row =
        has_marks ? grid.map->Row(place, grid.from, grid.to) : grid.map->Row(place, {}, {});
    for (char& cell : row) cell = legend[cell] != '\0' ? legend[cell] : '?';
    out(row, '\n', place.row == size.rows ? after_floor : "");
  }
}

// A size within a judge's limits, or nothing if the map is held.
std::optional<Size> RollSize(Dice& dice, Grid& grid, int64_t min_side, Size max_size) {
  if (!dice.IsFree(grid.written)) {
    grid.ReadMap().IgnoreError();  // Prepare tells of it.
    const Size size = grid.map->size();
    dice.Require(size.floors <= max_size.floors && size.rows <= max_size.rows &&
                 size.columns <= max_size.columns);
    dice.Require(std::min(size.rows, size.columns) >= min_side);
    return std::nullopt;
  }
  Size size;
  if (max_size.floors > 1) size.floors = dice.MostlySmall(1, max_size.floors);
  size.rows = dice.MostlySmall(min_side, max_size.rows);
  size.columns = dice.MostlySmall(min_side, max_size.columns);
  return size;
}

// A maze with a start and a goal that differ.
void RandomizeMaze(Dice& dice, Grid& grid, Size max_size) {
  const std::optional<Size> size = RollSize(dice, grid, 1, max_size);
  if (!size) return grid.RandomizeEnds(dice);
  const bool winds = size->floors == 1 && dice.Between(0, 1) == 1;
  std::string cells = winds ? grid::WindingCells(dice, *size) : grid::RandomCells(dice, *size);
  const int64_t last = size->cells() - 1;
  const int64_t start = dice.Between(0, last);
  const int64_t goal = last - dice.Between(0, last);
  dice.Require(start != goal);
  cells[start] = '.';
  cells[goal] = '.';
  grid.SetMap(*size, cells);
  grid.from = size->PlaceOf(start);
  grid.to = size->PlaceOf(goal);
}

void SetCorners(Grid& grid) {
  grid.from = {1, 1, 1};
  grid.to = {1, grid.map->size().rows, grid.map->size().columns};
}

}  // namespace

struct Cses1193 {
  static constexpr char kName[] = "cses1193";
  static constexpr char kSummary[] =
      "n m, then rows of .#AB; prints NO, or YES, the steps and any shortest way in LRUD";
  static constexpr Judge kJudge = {
      .max_cases = 1, .prints = Judge::kMoves, .accepts = Judge::kAnyShortest};

  static bool Read(auto& values, Grid& grid) {
    Size size;
    values(size.rows, size.columns);
    ReadMap(values, size, {".#AB", ".#SE"}, grid);
    return true;
  }

  static void Write(Output& out, const Grid& grid) {
    out(grid.map->size().rows, ' ', grid.map->size().columns, '\n');
    WriteMap(out, grid, {".#SE", ".#AB"});
  }

  static void Randomize(Dice& dice, Grid& grid) { RandomizeMaze(dice, grid, {1, 1000, 1000}); }

  static void Print(Output& out, const Grid& /*grid*/, const Answer& answer) {
    if (!answer.solved) return out("NO\n");
    out("YES\n", answer.steps, '\n', absl::StrJoin(answer.moves, ""), '\n');
  }

  static void Scan(Words& words, Answer& answer) {
    if (words.Take("NO")) return;
    if (!words.Take("YES")) return words.Refuse(Quote(words.Next()), " is neither YES nor NO");
    answer.solved = true;
    answer.steps = words.Count();
    for (const char letter : words.Next()) answer.moves.push_back({letter});
  }
};

struct Boj2178 {
  static constexpr char kName[] = "boj2178";
  static constexpr char kSummary[] =
      "N M, then rows of digits where 1 is open; prints the cells on the way from the top left to "
      "the bottom right, or -1";
  static constexpr Judge kJudge = {.max_cases = 1};

  static bool Read(auto& values, Grid& grid) {
    Size size;
    values(size.rows, size.columns);
    ReadMap(values, size, {"01", "#."}, grid);
    SetCorners(grid);
    return true;
  }

  static void Write(Output& out, const Grid& grid) {
    out(grid.map->size().rows, ' ', grid.map->size().columns, '\n');
    WriteMap(out, grid, {"#.", "01"});
  }

  static void Randomize(Dice& dice, Grid& grid) {
    if (const std::optional<Size> size = RollSize(dice, grid, 2, {1, 100, 100})) {
      const bool winds = dice.Between(0, 1) == 1;
      std::string cells = winds ? grid::WindingCells(dice, *size) : grid::RandomCells(dice, *size);
      if (!winds) grid::CarveWay(dice, *size, cells);
      grid.SetMap(*size, cells);
    }
    SetCorners(grid);
  }

  static void Print(Output& out, const Grid& /*grid*/, const Answer& answer) {
    out(answer.solved ? answer.steps + 1 : -1, '\n');
  }
};

struct Poj2251 {
  static constexpr char kName[] = "poj2251";
  static constexpr char kSummary[] =
      "L R C, then floors of .#SE, until 0 0 0; prints a sentence with the steps (also UVa 532, "
      "BOJ 6593)";
  static constexpr Judge kJudge = {.terminator = "0 0 0"};

  static bool Read(auto& values, Grid& grid) {
    Size size;
    values(size.floors, size.rows, size.columns);
    if (size.floors == 0 && size.rows == 0 && size.columns == 0) return false;
    ReadMap(values, size, {".#SE", ".#SE"}, grid);
    return true;
  }

  static void Write(Output& out, const Grid& grid) {
    const Size size = grid.map->size();
    out(size.floors, ' ', size.rows, ' ', size.columns, '\n');
    WriteMap(out, grid, {".#SE", ".#SE"}, "\n");
  }

  static void Randomize(Dice& dice, Grid& grid) { RandomizeMaze(dice, grid, {30, 30, 30}); }

  static void Print(Output& out, const Grid& /*grid*/, const Answer& answer) {
    if (!answer.solved) return out("Trapped!\n");
    out("Escaped in ", answer.steps, " minute(s).\n");
  }
};

struct Boj1261 {
  static constexpr char kName[] = "boj1261";
  static constexpr char kSummary[] =
      "M N, the width first, then rows of digits where 1 is a wall; prints the fewest walls to "
      "break";
  static constexpr Judge kJudge = {.max_cases = 1};
  static constexpr char kNoDigit[] = "#";  // As `wall`, it says that the digits are costs.

  static bool Read(auto& values, Grid& grid) {
    Size size;
    values(size.columns, size.rows);
    ReadMap(values, size, {"01", "01"}, grid);
    SetCorners(grid);
    grid.wall = kNoDigit;
    return true;
  }

  static void Write(Output& out, const Grid& grid) {
    out(grid.map->size().columns, ' ', grid.map->size().rows, '\n');
    WriteMap(out, grid, {"01", "01"});
  }

  static void Randomize(Dice& dice, Grid& grid) {
    grid.wall = kNoDigit;
    if (const std::optional<Size> size = RollSize(dice, grid, 1, {1, 100, 100})) {
      std::string cells = grid::RandomCells(dice, *size);
      const char common = dice.Between(0, 1) == 0 ? '0' : '1';
      for (char& cell : cells) cell = (cell == '.') == (common == '1') ? '1' : '0';
      cells.front() = '0';
      cells.back() = '0';
      grid.SetMap(*size, cells);
    }
    SetCorners(grid);
  }

  static void Print(Output& out, const Grid& /*grid*/, const Answer& answer) {
    out(answer.cost, '\n');
  }
};

PUZZLED_PLUGIN(Grid, Costs, Cses1193, Boj2178, Poj2251, Boj1261)

}  // namespace puzzled
