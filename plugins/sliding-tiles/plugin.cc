#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "plugins/sliding-tiles/sliding_tiles.h"

namespace puzzled {
namespace {

// Reads or writes the cells of a board.
void BoardOfSize(int size, int line_size, const char* blank, auto& values, tiles::Board& board) {
  std::vector<std::string> words;
  board.tiles.resize(size);
  for (int cell = 0; cell < size; ++cell) {
    words.push_back(board.tiles[cell] == 0 ? blank : absl::StrCat(int{board.tiles[cell]}));
    if (cell > 0 && cell % line_size == 0) values.EndLine();
    values(words.back());
  }
  const absl::StatusOr<tiles::Board> parsed = tiles::Board::Parse(absl::StrJoin(words, ","));
  if (parsed.ok()) {
    board = *parsed;
  } else {
    values.Refuse("board: ", parsed.status().message());
  }
}

// Reads one word of `letters`, which stand for U, D, L and R.
void ScanMoves(absl::string_view letters, const char* unsolvable, Words& words, Answer& answer) {
  if (words.Take(unsolvable)) return;
  const absl::string_view word = words.Next();
  if (word.find_first_not_of(letters) != absl::string_view::npos) {
    words.Refuse("it is neither a word of the letters ", letters, " nor \"", unsolvable, "\"");
    return;
  }
  answer.solved = true;
  answer.steps = std::ssize(word);
  for (const char letter : word) answer.moves.push_back({absl::ascii_toupper(letter)});
}

}  // namespace

struct Poj1077 {
  static constexpr char kName[] = "poj1077";
  static constexpr char kSummary[] =
      "nine tiles with x for the blank, to the end of the file; prints the blank's moves in udlr, "
      "or unsolvable (also HDU 1043)";
  static constexpr Judge kJudge = {
      .one_case_suffices = true, .prints = Judge::kMoves, .accepts = Judge::kAnyValid};
  static constexpr char kUnsolvable[] = "unsolvable";

  static void Case(auto& values, SlidingTiles& puzzle) {
    BoardOfSize(9, 9, "x", values, puzzle.board);
  }

  static void Print(Output& out, const SlidingTiles& /*puzzle*/, const Answer& answer) {
    out(answer.solved ? absl::AsciiStrToLower(absl::StrJoin(answer.moves, "")) : kUnsolvable, '\n');
  }

  static void Scan(Words& words, Answer& answer) { ScanMoves("udlr", kUnsolvable, words, answer); }
};

struct Uva10181 {
  static constexpr char kName[] = "uva10181";
  static constexpr char kSummary[] =
      "a count, then sixteen tiles with 0 for the blank; prints the blank's moves in UDLR";
  static constexpr Judge kJudge = {.counted = true,
                                   .prints = Judge::kMoves,
                                   .accepts = Judge::kAnyValid,
                                   .hardest_case = 45,
                                   .longest_answer = 50};
  static constexpr char kUnsolvable[] = "This puzzle is not solvable.";

  static void Case(auto& values, SlidingTiles& puzzle) {
    BoardOfSize(16, 4, "0", values, puzzle.board);
  }

  static void Randomize(Dice& dice, SlidingTiles& puzzle) {
    if (!dice.IsFree(puzzle.board)) return;
    puzzle.board = tiles::Board::Ascending(16);
    const bool unsolvable = dice.Between(0, 4) == 4;
    if (unsolvable) std::swap(puzzle.board.tiles[13], puzzle.board.tiles[14]);
    puzzle.board.Wander(dice, {4, 4}, kJudge.hardest_case);
  }

  static void Print(Output& out, const SlidingTiles& /*puzzle*/, const Answer& answer) {
    out(answer.solved ? absl::StrJoin(answer.moves, "") : kUnsolvable, '\n');
  }

  static void Scan(Words& words, Answer& answer) { ScanMoves("UDLR", kUnsolvable, words, answer); }
};

PUZZLED_PLUGIN(SlidingTiles, Permutes<0>, Poj1077, Uva10181)

}  // namespace puzzled
