// Numbered tiles fill a rectangle but for one blank cell. A move slides a tile into the blank, and
// is named by the way that the blank goes.

#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "plugins/sliding-tiles/board.h"
#include "plugins/sliding-tiles/ranking.h"
#include "plugins/sliding-tiles/walker.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct SlidingTiles {
  static constexpr char kName[] = "sliding-tiles";
  static constexpr char kSummary[] =
      "Slide numbered tiles into order: the 8-puzzle, the 15-puzzle and kin";
  static constexpr char kExample[] = "2,3,4,1,5,x,7,6,8";
  static constexpr char kStartParameter[] = "board";
  static constexpr bool kReversible = true;
  using State = tiles::Tiles;

  tiles::Board board, goal;
  tiles::Shape shape;
  tiles::Ranking ranking;
  std::optional<tiles::Estimator> estimator;
  Table distances;

  void Parameters(auto declare) {
    declare.Required("board", board, "row by row, with commas between, and 0 or x for the blank");
    declare("goal", goal, "likewise; ascending with the blank last if not given");
    declare("width", shape.width, Bounds{0, tiles::kLongestSide},
            "the number of columns; 0 for a square");
  }

  absl::Status Prepare() {
    const int cells = board.size;
    if (cells == 0) return Invalid("board: it has no tiles");
    if (shape.width == 0) {
      shape.width = static_cast<int>(std::sqrt(cells));
      if (shape.width * shape.width != cells)
        return Invalid("board: its ", cells, " cells make no square, so give the width");
    }
    shape.height = cells / shape.width;
    if (shape.cells() != cells)
      return Invalid("board: its ", cells, " cells do not fill rows of ", shape.width);
    if (shape.height > tiles::kLongestSide)
      return Invalid("board: it has ", shape.height, " rows, and 5 is the most");
    if (goal.size == 0) goal = tiles::Board::Ascending(cells);
    if (goal.size != cells)
      return Invalid("goal: it has ", goal.size, " cells, but the board has ", cells);
    if (tiles::Ranking::Covers(shape)) ranking = {shape, Parity(board.tiles, shape)};
    estimator.emplace(shape, goal.tiles);
    return absl::OkStatus();
  }

  State Start() const { return board.tiles; }
  State Goal() const { return goal.tiles; }

  void Moves(const State& state, auto move) const {
    const int blank = tiles::Find(state, 0);
    shape.ForEachNeighbour(blank, [&](int cell, char way) {
      State next = state;
      std::swap(next[blank], next[cell]);
      move(next, way);
    });
  }

  std::string Text(const State& state) const { return tiles::Board{state, board.size}.Text(); }

  Picture Draw(const State& state) const {
    Picture picture = {shape.width, shape.height, Picture::kGrid};
    for (int cell = 0; cell < board.size; ++cell) {
      if (state[cell] == 0) continue;
      picture.Add({.x = cell % shape.width,
                   .y = cell / shape.width,
                   .label = absl::StrCat(+state[cell]),
                   .color = state[cell] == goal.tiles[cell] ? Cell::kGreen : Cell::kNeutral});
    }
    return picture;
  }

  // The 8-puzzle, unless the goal or the width says otherwise. A large board is kept within reach.
  void Randomize(Dice& dice) {
    if (!dice.IsFree(board)) return;
    const int width = shape.width != 0 ? shape.width
                      : goal.size != 0 ? static_cast<int>(std::sqrt(goal.size))
                                       : 3;
    board = goal.size != 0 ? goal : tiles::Board::Ascending(width * width);
    if (board.size <= 12) {
      dice.Shuffle(board.tiles.begin(), board.tiles.begin() + board.size);
    } else if (board.size % width == 0) {
      board.Wander(dice, {width, board.size / width}, 50);
    }
  }

  // Parity is all that stands in the way, except in a single line, where tiles cannot pass each
  // other.
  std::optional<Steps> Shortcut(const State& state) const {
    if (Parity(state, shape) != Parity(goal.tiles, shape)) return kNoPath;
    if (distances) return distances[Rank(state)];
    if (shape.width > 1 && shape.height > 1) return std::nullopt;
    State ours = state, theirs = goal.tiles;
    const auto order = [](State& line) {
      return std::vector(line.begin(), std::remove(line.begin(), line.end(), 0));
    };
    return order(ours) == order(theirs)
               ? std::abs(tiles::Find(state, 0) - tiles::Find(goal.tiles, 0))
               : kNoPath;
  }

  uint64_t StateCount() const {
    return tiles::Ranking::Covers(shape) ? ranking.count() : kTooManyStates;
  }
  uint64_t Rank(const State& state) const { return ranking.Rank(state); }
  State Unrank(uint64_t rank) const { return ranking.Unrank(static_cast<uint32_t>(rank)); }
  tiles::Ranking::Mover RankMoves() const { return tiles::Ranking::Mover(ranking); }

  tiles::Walker WalkFrom(const State& state) const { return {*estimator, state}; }

  // Up to nine cells the Manhattan distance is enough, but the 8-puzzle is asked for so often that
  // it is looked up. The ranks cover the goal only if the board has its parity.
  void LoadTables(Tables& tables) {
    if (shape.cells() > 9) {
      estimator->LoadTables(tables);
    } else if (shape.cells() == 9 && goal.tiles == tiles::Board::Ascending(9).tiles &&
               Shortcut(Start()) != kNoPath) {
      distances = tables.Distances("8-puzzle", *this);
    }
  }
};

}  // namespace puzzled
