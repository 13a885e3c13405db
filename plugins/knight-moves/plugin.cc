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

struct Nakanj : Uva439 {
  static constexpr char kName[] = "nakanj";
  static constexpr char kSummary[] = "a count, then two squares such as a1 h8; prints the steps";
  static constexpr Judge kJudge = {.counted = true, .max_cases = 4096};

  static void Print(Output& out, const KnightMoves& /*knight*/, const Answer& answer) {
    out(answer.steps, '\n');
  }
};

struct Poj1915 : Nakanj {
  static constexpr char kName[] = "poj1915";
  static constexpr char kSummary[] =
      "a count, then the side and two squares counted from 0; prints the steps (also BOJ 7562)";
  static constexpr Judge kJudge = {.counted = true};

  static void Case(auto& values, KnightMoves& knight) {
    values(knight.board.width);
    const int64_t side = knight.board.width;
    knight.board.height = side;
    for (Square* square : {&knight.from, &knight.to}) {
      int64_t x = square->x - 1, y = square->y - 1;
      values.EndLine();
      values(x, y);
      if (std::min(x, y) >= 0 && std::max(x, y) < side) {
        *square = {x + 1, y + 1};
      } else {
        values.Refuse(x, " ", y, " is off the ", side, "x", side, " board, counting from 0");
      }
    }
  }

  static std::string Respell(const std::string& text) {
    const Square square = Square::Parse(text).value();
    return absl::StrCat(square.x - 1, ",", square.y - 1);
  }

  static void Randomize(Dice& dice, KnightMoves& knight) {
    dice(knight.board.width, 4, 300);
    dice(knight.board.height, knight.board.width, knight.board.width);
    knight.Randomize(dice);
  }
};

struct Cses3218 : Nakanj {
  static constexpr char kName[] = "cses3218";
  static constexpr char kSummary[] =
      "a count, then x y; prints the steps to the corner 1,1 of an endless board";
  static constexpr Judge kJudge = {.counted = true, .max_cases = 100'000};
  static constexpr int64_t kEndless = KnightMoves::kSide.max;

  static void Case(auto& values, KnightMoves& knight) {
    knight.board = {kEndless, kEndless};
    values(knight.from.x, knight.from.y);
  }

  static void Randomize(Dice& dice, KnightMoves& knight) {
    for (int64_t* side : {&knight.board.width, &knight.board.height}) {
      dice(*side, kEndless, kEndless);
    }
    for (int64_t* at : {&knight.from.x, &knight.from.y}) dice(*at, 1, 1'000'000'000);
    for (int64_t* at : {&knight.to.x, &knight.to.y}) dice(*at, 1, 1);
  }
};

PUZZLED_PLUGIN(KnightMoves, Uva439, Poj1915, Nakanj, Cses3218)

}  // namespace puzzled
