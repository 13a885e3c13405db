// A state as any client can draw it: cells on a plane of square units, counted from 0 at the top
// left.
//
//   Picture Draw(State state) const {
//     Picture picture = {.width = 3, .height = 3, .backdrop = Picture::kGrid};
//     picture.Add({.x = 1, .y = 0, .width = 2, .label = "A", .color = Cell::kRed});
//     return picture;
//   }
//
// Clients crop a large board, and mark what a move changed. Of a huge one, it is enough to draw the
// cells round the token.

#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace puzzled {

// The numbers in these enums are those of puzzled.v1.
struct Cell {
  enum Kind {
    kPiece,
    kToken,  // The one piece that moves. A path is then drawn as its numbered route.
    kWall,
    kSpace,  // Room for something.
    kText,   // The label alone, which may overhang.
  };
  // Green is for a goal, or a piece that has reached its own. Red is for the piece that matters.
  enum Color { kNeutral, kRed, kOrange, kYellow, kGreen, kBlue, kWhite };

  struct Point {
    double x = 0, y = 0;
  };

  int64_t x = 0, y = 0;
  int64_t width = 1, height = 1;  // A cell with no area is left out.
  std::string label = {};
  Kind kind = kPiece;
  Color color = kNeutral;

  // Its true shape: up to 16 corners of a polygon, or the two ends of a line. A terminal draws the
  // rectangle in place of a polygon, and leaves out a line.
  std::vector<Point> outline = {};
};

struct Picture {
  enum Backdrop { kBlank, kGrid, kChessboard };

  // It covers the cells before it.
  void Add(Cell cell) { cells.push_back(std::move(cell)); }

  int64_t width = 1, height = 1;
  Backdrop backdrop = kBlank;
  std::vector<Cell> cells = {};
  bool cropped = false;  // Cells far from the token were left out.
};

}  // namespace puzzled
