#include "plugins/knight-moves/knight_moves.h"

#include <random>
#include <set>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using knight::EmptyBoard;

constexpr int64_t kHuge = 1'000'000'000'000;

std::vector<Square> Jumps(Square from, EmptyBoard board, const std::vector<Square>& blocked = {}) {
  std::vector<Square> jumps;
  for (int dx = -2; dx <= 2; ++dx) {
    for (int dy = -2; dy <= 2; ++dy) {
      const Square to = {from.x + dx, from.y + dy};
      if (dx * dx + dy * dy == 5 && to.x >= 1 && to.x <= board.width && to.y >= 1 &&
          to.y <= board.height && std::count(blocked.begin(), blocked.end(), to) == 0) {
        jumps.push_back(to);
      }
    }
  }
  return jumps;
}

NaiveSearch<Square> SearchFrom(Square from, EmptyBoard board,
                               const std::vector<Square>& blocked = {}) {
  return {from, [&](Square square) { return Jumps(square, board, blocked); }};
}

std::vector<Square> Squares(EmptyBoard board) {
  std::vector<Square> squares;
  for (int64_t x = 1; x <= board.width; ++x) {
    for (int64_t y = 1; y <= board.height; ++y) squares.push_back({x, y});
  }
  return squares;
}

KnightMoves Between(Square from, Square to, EmptyBoard board = {},
                    std::vector<Square> blocked = {}) {
  KnightMoves knight;
  knight.from = from;
  knight.to = to;
  knight.board = board;
  knight.blocked = std::move(blocked);
  return Prepared(knight);
}

std::string Describe(const KnightMoves& knight) {
  std::string text = absl::StrCat(knight.from.Numbers(), " ", knight.to.Numbers(), " ",
                                  knight.board.width, " ", knight.board.height);
  for (const Square square : knight.blocked) absl::StrAppend(&text, " ", square.Numbers());
  return text;
}

class KnightMovesTest : public ::testing::Test {
 protected:
  int64_t Uniform(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(random_() % (most - least + 1));
  }
  Square AnySquare(EmptyBoard board) { return {Uniform(1, board.width), Uniform(1, board.height)}; }
  Square Near(Square centre, int64_t reach, EmptyBoard board) {
    return {std::clamp<int64_t>(centre.x + Uniform(-reach, reach), 1, board.width),
            std::clamp<int64_t>(centre.y + Uniform(-reach, reach), 1, board.height)};
  }

 private:
  std::mt19937_64 random_{5};
};

TEST_F(KnightMovesTest, KnowsWhereTheOpenBoardFormulaFails) {
  EXPECT_EQ(Solve(Between({1, 1}, {2, 2})).steps, 4);
  EXPECT_EQ(Solve(Between({1, 1}, {1, 4}, {4, 4})).steps, 5);
  EXPECT_EQ(Solve(Between({1, 1}, {2, 2}, {3, 3})).steps, kNoPath);
}

TEST_F(KnightMovesTest, AgreesWithNaiveSearchOnEveryPairOfEveryBoardToTenByTen) {
  for (const Square size : Squares({10, 10})) {
    const EmptyBoard board = {size.x, size.y};
    for (const Square from : Squares(board)) {
      const auto naive = SearchFrom(from, board);
      for (const Square to : Squares(board)) {
        const KnightMoves knight = Between(from, to, board);
        ASSERT_TRUE(AllStrategiesFind(knight, naive.PathTo(to))) << Describe(knight);
      }
    }
  }
}

TEST_F(KnightMovesTest, FormulaHoldsOnLongNarrowBoards) {
  for (int64_t narrow = 1; narrow <= 7; ++narrow) {
    for (const EmptyBoard board : {EmptyBoard{60, narrow}, EmptyBoard{narrow, 37}}) {
      for (const Square from : Squares(board)) {
        const auto naive = SearchFrom(from, board);
        for (const Square to : Squares(board)) {
          ASSERT_EQ(board.Distance(from, to), naive.Distance(to))
              << Describe(Between(from, to, board));
        }
      }
    }
  }
}

TEST_F(KnightMovesTest, HugeDistancesAreOneMoreThanTheNearestNeighbours) {
  for (int i = 0; i < 300'000; ++i) {
    const EmptyBoard board = {kHuge - i % 4, i % 2 == 0 ? Uniform(3, 8) : Uniform(3, kHuge)};
    const auto pick = [&](Square other) {
      const std::array<Square, 4> centres = {
          other, {1, 1}, {board.width, board.height}, AnySquare(board)};
      return Near(centres[Uniform(0, 3)], 6, board);
    };
    const Square to = pick(AnySquare(board));
    const Square from = pick(to);
    Steps nearest = kHuge;
    for (const Square next : Jumps(from, board)) {
      nearest = std::min(nearest, board.Distance(next, to));
    }
    ASSERT_EQ(board.Distance(from, to), from == to ? 0 : nearest + 1)
        << Describe(Between(from, to, board));
  }
}

// The argument in waypoints.h rests on this.
TEST_F(KnightMovesTest, AStraightWalkAndItsLineStayClose) {
  for (int i = 0; i < 6000; ++i) {
    const EmptyBoard board = {Uniform(5, i % 20 == 0 ? 600 : 40), Uniform(3, i % 2 == 0 ? 6 : 300)};
    const Square from = AnySquare(board);
    const Square to = i % 3 == 0 ? Near(from, 5, board) : AnySquare(board);
    std::vector<Square> walk = {from};
    while (walk.back() != to) {
      walk.push_back(board.Stride(from, to, walk.back()));
      ASSERT_TRUE(knight::Offset(walk.back(), from, to).Within(EmptyBoard::kDrift));
    }
    ASSERT_EQ(walk.size(), board.Distance(from, to) + 1);
    const auto parts = static_cast<int64_t>(8 * walk.size());
    for (int64_t part = 0; part <= parts; ++part) {
      ASSERT_TRUE(std::any_of(walk.begin(), walk.end(), [&](Square square) {
        return std::max(std::abs((square.x - from.x) * parts - (to.x - from.x) * part),
                        std::abs((square.y - from.y) * parts - (to.y - from.y) * part)) <=
               EmptyBoard::kDrift * parts;
      })) << Describe(Between(from, to, board));
    }
  }
}

TEST_F(KnightMovesTest, EveryStrategyAgreesWithNaiveSearchAmongBlockedSquares) {
  for (int i = 0; i < 3000; ++i) {
    const EmptyBoard board = {Uniform(1, i % 10 == 0 ? 60 : 12), Uniform(1, 12)};
    const Square from = AnySquare(board);
    const Square to = AnySquare(board);
    std::vector<Square> blocked(Uniform(0, board.width * board.height / 2));
    for (Square& square : blocked) square = AnySquare(board);
    std::erase_if(blocked, [&](Square square) { return square == from || square == to; });
    const KnightMoves knight = Between(from, to, board, blocked);
    ASSERT_TRUE(AllStrategiesFind(knight, SearchFrom(from, board, blocked).PathTo(to)))
        << Describe(knight);
  }
}

TEST_F(KnightMovesTest, LeapsAgreeWithNaiveSearch) {
  int detours = 0;
  for (int i = 0; i < 360; ++i) {
    const EmptyBoard board = i % 2 == 0 ? EmptyBoard{400, Uniform(2, 6)} : EmptyBoard{120, 70};
    const Square from = Near({1, 1}, 6, board);
    // Along a knight's own direction there are few shortest paths, so a blocked square matters.
    const Square to =
        Near(i % 4 == 1 ? Square{from.x + 110, from.y + 55} : Square{board.width, 3}, 2, board);
    const std::vector<Square> line = SearchFrom(from, board).PathTo(to);
    std::vector<Square> blocked;
    for (int cluster = 0; cluster < 2 && !line.empty(); ++cluster) {
      const Square centre =
          cluster == 0 && i % 3 == 0 ? to : line[Uniform(0, std::ssize(line) - 1)];
      blocked.push_back(centre);
      for (int64_t n = Uniform(0, 12); n > 0; --n) blocked.push_back(Near(centre, 2, board));
    }
    std::erase_if(blocked, [&](Square square) { return square == from || square == to; });
    KnightMoves knight = Between(from, to, board, blocked);
    knight.leaps = !knight.blocked.empty();
    const Steps expected = SearchFrom(from, board, blocked).Distance(to);
    ASSERT_EQ(Solve(knight, "a-star").steps, expected) << Describe(knight);
    if (expected != board.Distance(from, to)) ++detours;
  }
  EXPECT_GT(detours, 30);
}

TEST_F(KnightMovesTest, SolvesHugeBoards) {
  const EmptyBoard huge = {kHuge, kHuge};
  EXPECT_EQ(Solve(Between({1, 1}, {kHuge, kHuge}, huge)).steps, 666'666'666'666);
  EXPECT_EQ(Solve(Between({1, 1}, {kHuge - 3, 1}, {kHuge, 2})).steps, (kHuge - 4) / 2);
  EXPECT_EQ(Solve(Between({1, 1}, {1, kHuge}, {1, kHuge})).steps, kNoPath);

  // The only shortest path is a straight line, and going round a square of it takes two moves more.
  const Square far = {800'000'000'001, 400'000'000'001};
  EXPECT_EQ(Solve(Between({1, 1}, far, huge, {{400'000'000'001, 200'000'000'001}})).steps,
            400'000'000'002);
  EXPECT_EQ(Solve(Between({1, 1}, far, huge, {{400'000'000'002, 200'000'000'001}})).steps,
            400'000'000'000);
  EXPECT_EQ(Solve(Between({1, 1}, {80'001, 40'001}, huge, {{2001, 1001}})).states.size(), 40'003);
}

TEST_F(KnightMovesTest, ProvesHugeBoardsUnsolvable) {
  EXPECT_EQ(Solve(Between({kHuge, kHuge}, {1, 1}, {kHuge, kHuge}, {{2, 3}, {3, 2}})).steps,
            kNoPath);
  std::vector<Square> wall;
  for (const Square square : Squares({2, 5})) wall.push_back({kHuge / 2 + square.x, square.y});
  EXPECT_EQ(Solve(Between({1, 1}, {kHuge, 1}, {kHuge, 5}, wall)).steps, kNoPath);
  EXPECT_EQ(Solve(Between({kHuge / 2, 1}, {kHuge / 2 + 5, 1}, {kHuge, 5}, wall)).steps, kNoPath);
}

TEST_F(KnightMovesTest, NamesWhatIsWrongWithItsArguments) {
  EXPECT_EQ(Refusal<KnightMoves>("a1 i9"), "to: i9 is off the 8x8 board");
  EXPECT_EQ(Refusal<KnightMoves>("0,3 a1"), "from: 0,3 is off the 8x8 board");
  EXPECT_EQ(Refusal<KnightMoves>("a1 b2 blocked=\"c3 b2\""), "to: b2 is blocked");
  EXPECT_EQ(Refusal<KnightMoves>("a1 b2 blocked=z1"), "blocked: z1 is off the 8x8 board");
  EXPECT_EQ(Refusal<KnightMoves>("a1 22"), "to: \"22\" is not a square such as e2 or 5,2");
}

}  // namespace
}  // namespace puzzled::testing
