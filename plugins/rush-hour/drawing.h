#pragma once

#include <array>
#include <string>

#include "plugins/rush-hour/written_board.h"
#include "puzzled/picture.h"

namespace puzzled::rush_hour {

// `letters` are those of the board's pieces, the red car's first.
inline Picture DrawBoard(const std::string& board, const std::string& letters) {
  constexpr std::array kPaints = {Cell::kYellow, Cell::kNeutral, Cell::kBlue};
  Picture picture = {kSide, kSide, Picture::kGrid};
  picture.goal = "Drive the red car to the right edge.";
  for (const double tail : {kRedRow + 0.25, kRedRow + 0.75}) {  // An arrowhead shows the exit.
    picture.Add({.x = kSide - 1,
                 .y = kRedRow,
                 .kind = Cell::kSpace,
                 .color = Cell::kRed,
                 .outline = {{kSide - 0.55, tail}, {kSide - 0.3, kRedRow + 0.5}}});
  }
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (board[cell] == 'x') {
      picture.Add({.x = cell % kSide, .y = cell / kSide, .kind = Cell::kWall});
    }
  }
  for (size_t index = 0; index < letters.size(); ++index) {
    const char letter = letters[index];
    const auto first = static_cast<int>(board.find(letter));
    const auto last = static_cast<int>(board.rfind(letter));
    picture.Add({.x = first % kSide,
                 .y = first / kSide,
                 .width = last % kSide - first % kSide + 1,
                 .height = last / kSide - first / kSide + 1,
                 .label = {letter},
                 .color = index == 0 ? Cell::kRed : kPaints[index % kPaints.size()],
                 .id = {letter}});
  }
  return picture;
}

}  // namespace puzzled::rush_hour
