#include "plugins/remainder/remainder.h"

namespace puzzled {

struct Hdu1104 {
  static constexpr char kName[] = "hdu1104";
  static constexpr char kSummary[] =
      "N K M, until 0 0 0; prints the count and then the operators, or 0 (also POJ 2426)";
  static constexpr Judge kJudge = {.terminator = "0 0 0", .prints = Judge::kMoves};

  static void Case(auto& values, Remainder& puzzle) { values(puzzle.n, puzzle.k, puzzle.m); }

  static bool IsTerminator(const Remainder& puzzle) {
    return puzzle.n == 0 && puzzle.k == 0 && puzzle.m == 0;
  }

  static void Randomize(Dice& dice, Remainder& puzzle) {
    dice(puzzle.n, -1000, 1000);
    dice(puzzle.k, 2, 1000);
    dice(puzzle.m, 1, 1000);
  }

  static void Print(Output& out, const Remainder& /*puzzle*/, const Answer& answer) {
    out(answer.moves.size(), '\n');
    for (const std::string& move : answer.moves) out(move);
    if (answer.solved) out('\n');
  }

  static void Scan(Words& words, Answer& answer) {
    answer.steps = words.Count();
    answer.solved = answer.steps > 0;
    if (!answer.solved) return;
    for (const char move : words.Next()) answer.moves.push_back({move});
  }
};

PUZZLED_PLUGIN(Remainder, Hdu1104)

}  // namespace puzzled
