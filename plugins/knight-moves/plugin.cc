#include "plugins/knight-moves/knight_moves.h"

namespace puzzled {

struct Uva439 {
  static constexpr char kName[] = "uva439";
  static constexpr char kSummary[] =
      "two squares such as e2 e4, to the end of the file; prints a sentence with the steps "
      "(also POJ 2243, HDU 1372)";

  static void Case(auto& values, KnightMoves& knight) { values(knight.from, knight.to); }

  static void Print(Output& out, const KnightMoves& knight, const Answer& answer) {
    out("To get from ", knight.from.Letter(), knight.from.y, " to ", knight.to.Letter(),
        knight.to.y, " takes ", answer.steps, " knight moves.\n");
  }
};

PUZZLED_PLUGIN(KnightMoves, Uva439)

}  // namespace puzzled
