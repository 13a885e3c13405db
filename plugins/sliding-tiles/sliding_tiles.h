// Numbered tiles fill a rectangle but for one blank cell. A move slides a tile into the blank, and
// is named by the way that the blank goes.

#pragma once

#include <cmath>
#include <string>

#include "absl/strings/str_join.h"
#include "plugins/sliding-tiles/board.h"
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

  tiles::Board board;
  tiles::Board goal;
  tiles::Shape shape;

  void Parameters(auto declare) {
    declare.Required("board", board, "row by row, with commas between, and 0 or x for the blank");
    declare("goal", goal, "likewise; ascending with the blank last if not given");
    declare("width", shape.width, Bounds{0, tiles::kMaxSide},
            "the number of columns; 0 for a square, or a board written in rows");
  }

  absl::Status Prepare() {
    const int cells = board.size();
    if (cells == 0) return Invalid("board: it has no tiles");
    for (const auto& [name, written] : {std::pair{"board", &board}, {"goal", &goal}}) {
      if (shape.width == 0) shape.width = written->width;
      if (written->width == 0 || written->width == shape.width) continue;
      return Invalid(name, ": its rows have ", written->width, " tiles, but the width is ",
                     shape.width);
    }
    if (shape.width == 0) {
      shape.width = static_cast<int>(std::sqrt(cells));
      if (shape.width * shape.width != cells) {
        return Invalid("board: its ", cells, " cells make no square, so give the width");
      }
    }
    shape.height = cells / shape.width;
    if (shape.cells() != cells) {
      return Invalid("board: its ", cells, " cells do not fill rows of ", shape.width);
    }
    if (shape.height > tiles::kMaxSide) {
      return Invalid("board: it has ", shape.height, " rows, and 5 is the most");
    }
    if (goal.size() == 0) goal = tiles::Board::Ascending(cells);
    if (goal.size() != cells) {
      return Invalid("goal: it has ", goal.size(), " cells, but the board has ", cells);
    }
    return absl::OkStatus();
  }

  State Start() const { return board.tiles; }
  State Goal() const { return goal.tiles; }

  void Moves(const State& state, auto move) const {
    const int blank = tiles::FindBlank(state);
    State next = state;
    shape.ForEachNeighbour(blank, [&](int cell, char way) {
      std::swap(next[blank], next[cell]);
      move(next, way);
      std::swap(next[blank], next[cell]);
    });
  }

  static std::string Text(const State& state) { return absl::StrJoin(state, ","); }

  Picture Draw(const State& state) const {
    Picture picture = {shape.width, shape.height, Picture::kGrid};
    for (int cell = 0; cell < shape.cells(); ++cell) {
      if (state[cell] == 0) continue;
      const std::string number = absl::StrCat(+state[cell]);
      picture.Add({.x = cell % shape.width,
                   .y = cell / shape.width,
                   .label = number,
                   .color = state[cell] == goal.tiles[cell] ? Cell::kGreen : Cell::kNeutral,
                   .id = number});
    }
    // A move is named for the blank, but a player sees a tile go the other way.
    shape.ForEachNeighbour(tiles::FindBlank(state), [&](int cell, char way) {
      constexpr std::array kArrows = {"↓", "↑", "→", "←"};
      picture.Label({way},
                    absl::StrCat(+state[cell], " ", kArrows[absl::string_view("UDLR").find(way)]));
    });
    return picture;
  }

  // The 8-puzzle, unless the goal or the width says otherwise. A large board is kept within reach.
  void Randomize(Dice& dice) {
    if (!dice.IsFree(board)) return;
    int width = shape.width != 0 ? shape.width : goal.width;
    if (width == 0) width = goal.size() != 0 ? static_cast<int>(std::sqrt(goal.size())) : 3;
    board = goal.size() != 0 ? goal : tiles::Board::Ascending(width * width);
    if (board.size() <= 12) {
      dice.Shuffle(board.tiles.begin(), board.tiles.end());
    } else if (board.size() % width == 0) {
      board.Wander(dice, {width, board.size() / width}, 50);
    }
  }
};

}  // namespace puzzled
