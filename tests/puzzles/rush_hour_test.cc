#include "plugins/rush-hour/rush_hour.h"

#include <fstream>
#include <numeric>
#include <random>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

// On the text of the board, a cell at a time.
std::vector<std::string> Slides(const std::string& board) {
  std::vector<std::string> next;
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if (board.find(letter) == std::string::npos) continue;
    const int first = static_cast<int>(board.find(letter));
    const int last = static_cast<int>(board.rfind(letter));
    const int along = last - first < 6 ? 1 : 6;
    for (const int step : {-along, along}) {
      std::string slid = board;
      int head = step < 0 ? first : last;
      int tail = step < 0 ? last : first;
      while (true) {
        const int to = head + step;
        if (to < 0 || to >= 36 || (along == 1 && to / 6 != head / 6) || slid[to] != 'o') break;
        std::swap(slid[to], slid[tail]);
        next.push_back(slid);
        head += step;
        tail += step;
      }
    }
  }
  return next;
}

std::string RandomBoard(std::mt19937& random) {
  std::string board(36, 'o');
  board.replace(12 + random() % 5, 2, "AA");
  for (char letter = 'B'; letter <= 'Z'; ++letter) {
    const size_t first = random() % 36;
    const size_t along = random() % 2 == 0 ? 1 : 6;
    const size_t last = first + along * (1 + random() % 2);
    // With an X ahead of it in its row, it would be unclear that A is the red car.
    if (letter == 'X' && along == 1 && first / 6 == 2 && first > board.find('A')) continue;
    bool free = last < 36 && (along == 6 || last / 6 == first / 6);
    for (size_t cell = first; free && cell <= last; cell += along) free = board[cell] == 'o';
    for (size_t cell = first; free && cell <= last; cell += along) {
      board[cell] = letter == 'Z' ? 'x' : letter;
    }
  }
  return board;
}

TEST(RushHour, AgreesWithNaiveSearchOnRandomBoards) {
  std::mt19937 random(12);
  int solvable = 0;
  for (int i = 0; i < 100; ++i) {
    const std::string board = RandomBoard(random);
    const NaiveSearch naive(board, Slides);
    const auto goal = std::find_if(naive.states().begin(), naive.states().end(),
                                   [](const std::string& state) { return state[17] == 'A'; });
    const RushHour puzzle = Parse<RushHour>(board).value();
    const Found<RushHour> found = Solve(puzzle);
    ASSERT_EQ(found.steps, goal == naive.states().end() ? kNoPath : naive.Distance(*goal)) << board;
    ASSERT_EQ(Layers(puzzle), naive.Layers()) << board;
    for (Steps step = 0; step <= found.steps; ++step) {
      ASSERT_EQ(naive.Distance(puzzle.Text(found.states[step])), step);
    }
    solvable += found.steps > 0 ? 1 : 0;
  }
  EXPECT_GT(solvable, 20);
}

TEST(RushHour, NamesAMoveByPieceAndDistance) {
  EXPECT_EQ(Solve(Parse<RushHour>("..........B.AA..B.....x.............").value()).moves,
            (std::vector<std::string>{"B-1", "A+4"}));
}

TEST(RushHour, TheRedCarIsTheOneInTheRowOfTheExit) {
  const RushHour puzzle = Parse<RushHour>("....AA/...B../RR.B../....../....../......").value();
  EXPECT_EQ(Solve(puzzle).moves, (std::vector<std::string>{"B-1", "R+4"}));
  const Picture picture = puzzle.Draw(puzzle.Start());
  EXPECT_EQ(picture.cells[0].kind, Cell::kSpace);
  EXPECT_EQ(picture.cells[0].y, 2);
}

// From Michael Fogleman's database.
TEST(RushHour, SolvesAPublishedHardBoard) {
  EXPECT_EQ(Solve(Parse<RushHour>("BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM.").value()).steps, 51);
}

TEST(RushHour, ReproducesEveryPublishedRow) {
  const char* folder = std::getenv("PUZZLED_DATA");
  std::ifstream rows(std::string(folder == nullptr ? "" : folder) + "/rush_hour.txt");
  if (!rows) GTEST_SKIP() << "PUZZLED_DATA does not name a folder with rush_hour.txt";
  int count = 0;
  for (std::string moves, board, states; rows >> moves >> board >> states; ++count) {
    const RushHour puzzle = Parse<RushHour>(board).value();
    ASSERT_EQ(Solve(puzzle).steps, std::stoi(moves)) << board;
    const std::vector<uint64_t> layers = Layers(puzzle);
    ASSERT_EQ(std::accumulate(layers.begin(), layers.end(), uint64_t{0}), std::stoull(states))
        << board;
  }
  EXPECT_GT(count, 0);
}

TEST(RushHour, NamesWhatIsWrongWithABoard) {
  const auto refusal = [](std::string board) {
    board.resize(36, 'o');
    return Refusal<RushHour>(board);
  };
  EXPECT_EQ(Refusal<RushHour>("AA"), "board: it must have 36 characters, not 2");
  EXPECT_EQ(refusal("AAooooo?"),
            "board: \"?\" in row 2, column 2 is not o, ., x or a capital letter");
  for (const char* board : {"AA", "ooooooAoooooA"}) {
    EXPECT_EQ(refusal(board),
              "board: it has no red car, which must lie along the third row, where the exit is");
  }
  EXPECT_EQ(refusal("ooooooooooooBBoCC"),
            "board: the cars B and C both lie along the third row; call the red one A");
  EXPECT_EQ(refusal("ooBoooooooooAA"), "board: the piece B has only one cell");
  for (const char* board : {"oooooBBoooooAA", "ooBoBoooooooAA", "ooBBooooBoooAA"}) {
    EXPECT_EQ(refusal(board), "board: the piece B is not one straight line of cells");
  }
}

}  // namespace
}  // namespace puzzled::testing
