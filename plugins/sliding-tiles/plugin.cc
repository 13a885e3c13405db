#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "plugins/sliding-tiles/sliding_tiles.h"

namespace puzzled {

// Reads or writes the cells of a board.
void BoardOfSize(int size, const char* blank, auto& values, tiles::Board& board) {
  std::vector<std::string> words;
  for (int cell = 0; cell < size; ++cell) {
    Token token = {board.tiles[cell] == 0 ? blank : absl::StrCat(int{board.tiles[cell]})};
    values(token);
    words.push_back(token.text);
  }
  const absl::StatusOr<tiles::Board> parsed = tiles::Board::Parse(absl::StrJoin(words, ","));
  parsed.ok() ? void(board = *parsed)
              : values.Refuse(absl::StrCat("board: ", parsed.status().message()));
}

struct Poj1077 {
  static constexpr char kName[] = "poj1077";
  static constexpr char kSummary[] =
      "nine tiles with x for the blank, to the end of the file; prints the blank's moves in udlr, "
      "or unsolvable (also HDU 1043)";
  static constexpr bool kPrintsMoves = true;

  static void Case(auto& values, SlidingTiles& puzzle) {
    BoardOfSize(9, "x", values, puzzle.board);
  }

  static void Print(Output& out, const SlidingTiles& /*puzzle*/, const Answer& answer) {
    out(answer.solved ? absl::AsciiStrToLower(absl::StrJoin(answer.moves, "")) : "unsolvable",
        '\n');
  }
};

struct Uva10181 {
  static constexpr char kName[] = "uva10181";
  static constexpr char kSummary[] =
      "a count, then sixteen tiles with 0 for the blank; prints the blank's moves in UDLR";
  static constexpr bool kCounted = true;
  static constexpr bool kPrintsMoves = true;

  static void Case(auto& values, SlidingTiles& puzzle) {
    BoardOfSize(16, "0", values, puzzle.board);
  }

  static void Print(Output& out, const SlidingTiles& /*puzzle*/, const Answer& answer) {
    out(answer.solved ? absl::StrJoin(answer.moves, "") : "This puzzle is not solvable.", '\n');
  }
};

PUZZLED_PLUGIN(SlidingTiles, Poj1077, Uva10181)

}  // namespace puzzled
