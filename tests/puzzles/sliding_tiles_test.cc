#include "plugins/sliding-tiles/sliding_tiles.h"

#include <random>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using tiles::Shape;
using tiles::Tiles;
using Puzzle = internal::Tagged<SlidingTiles, Permutes<0>>;

std::vector<Tiles> Slides(const Tiles& board, Shape shape) {
  const int blank = tiles::FindBlank(board);
  std::vector<Tiles> next;
  for (const auto& [dx, dy] : {std::pair{0, -1}, {0, 1}, {-1, 0}, {1, 0}}) {
    const int x = blank % shape.width + dx;
    const int y = blank / shape.width + dy;
    if (x < 0 || x >= shape.width || y < 0 || y >= shape.height) continue;
    Tiles& slid = next.emplace_back(board);
    std::swap(slid[blank], slid[y * shape.width + x]);
  }
  return next;
}

Puzzle Between(const Tiles& from, const Tiles& to, Shape shape) {
  Puzzle puzzle;
  puzzle.board = {from};
  puzzle.goal = {to};
  puzzle.shape.width = shape.width;
  return Prepared(puzzle);
}

class SlidingTilesTest : public ::testing::Test {
 protected:
  Tiles Shuffled(Shape shape) {
    Tiles board(shape.cells());
    for (int cell = 0; cell < shape.cells(); ++cell) {
      board[cell] = cell;
      std::swap(board[cell], board[random_() % (cell + 1)]);
    }
    return board;
  }

  Tiles Walked(Tiles board, Shape shape, int steps) {
    for (; steps > 0; --steps) {
      const std::vector<Tiles> next = Slides(board, shape);
      board = next[random_() % next.size()];
    }
    return board;
  }

 private:
  std::mt19937 random_{13};
};

TEST_F(SlidingTilesTest, EveryStrategyAgreesWithNaiveSearchOnSmallRectangles) {
  for (const Shape shape :
       {Shape{1, 1}, {1, 4}, {5, 1}, {2, 2}, {2, 3}, {3, 2}, {4, 2}, {2, 4}, {3, 3}}) {
    const Tiles from = Shuffled(shape);
    const NaiveSearch naive(from, [&](const Tiles& board) { return Slides(board, shape); });
    ASSERT_EQ(Layers(Between(from, from, shape)), naive.Layers());
    for (int i = 0; i < (shape.cells() < 8 ? 100 : 8); ++i) {
      const Puzzle puzzle = Between(from, Shuffled(shape), shape);
      if (naive.Distance(puzzle.Goal()) == kNoPath) {
        ASSERT_EQ(Solve(puzzle, "derived-table").steps, kNoPath);
        ASSERT_EQ(Solve(puzzle, "derived-ida-star").steps, kNoPath);
      } else {
        ASSERT_TRUE(AllStrategiesFind(puzzle, naive.PathTo(puzzle.Goal()))) << puzzle.Text(from);
      }
    }
  }
}

TEST_F(SlidingTilesTest, HasThePublishedEightPuzzleCensus) {
  const std::vector<uint64_t> layers = Layers(Parse<Puzzle>("1,2,3,4,5,6,7,8,x").value());
  EXPECT_EQ(std::accumulate(layers.begin(), layers.end(), uint64_t{0}), 181'440);  // OEIS A089473
  EXPECT_EQ(layers.size(), 32);
  EXPECT_EQ(layers.back(), 2);
}

TEST_F(SlidingTilesTest, ChecksParityBeforeItSearches) {
  const Found<Puzzle> found = Solve(Parse<Puzzle>("1,3,4,8,x,2,7,6,5").value());
  EXPECT_EQ(found.steps, kNoPath);
  EXPECT_EQ(found.expanded, 0);
}

TEST_F(SlidingTilesTest, CountsLargerBoardsOnRanksAsHashingDoes) {
  for (const Shape shape : {Shape{2, 5}, {5, 2}}) {
    const Tiles board = Shuffled(shape);
    const Puzzle puzzle = Between(board, board, shape);
    EXPECT_EQ(Layers(puzzle, "derived-table"), Layers(puzzle, "hashed-bfs"));
  }
}

// Every goal that gets tables of its own is a second or so, so there are few.
TEST_F(SlidingTilesTest, PatternTablesAndThreadsChangeTheWorkButNotThePath) {
  const std::vector<std::pair<Shape, std::vector<int>>> blank_homes = {
      {{4, 4}, {0, 3, 15}}, {{3, 4}, {4, 11}}, {{3, 5}, {7}}, {{5, 5}, {24, 7}}, {{5, 4}, {12}}};
  for (const auto& [shape, homes] : blank_homes) {
    uint64_t without_tables = 0;
    uint64_t with_tables = 0;
    for (size_t i = 0; i < 12; ++i) {
      Tiles goal = Shuffled(shape);
      std::swap(goal[tiles::FindBlank(goal)], goal[homes[i % homes.size()]]);
      const Puzzle puzzle =
          Between(Walked(goal, shape, shape.cells() > 16 ? 70 : 150), goal, shape);
      const auto path_without_tables = [&](Budget& budget) {
        Puzzle modelled = puzzle;
        LoadAllTables(modelled, budget, internal::LoadMode::kIfReady);
        modelled.puzzled_derived = {modelled.puzzled_derived.model};
        const internal::PuzzleGraph graph(modelled);
        return internal::DerivedIdaStar::Run(graph, internal::kPathOfAnyLength, budget)
            .path.value();
      };
      Budget budget;
      const internal::Path path = path_without_tables(budget);
      Budget tabled;
      ASSERT_EQ(Search(puzzle, "derived-ida-star", tabled).path, path)
          << puzzle.Text(puzzle.Start()) << " " << puzzle.Text(goal);
      ASSERT_EQ(Solve(puzzle).steps, path.size());
      without_tables += budget.expanded();
      with_tables += tabled.expanded();

      Budget team({.threads = 3});
      ASSERT_EQ(path_without_tables(team), path);
    }
    EXPECT_LT(2 * with_tables, without_tables);
  }
}

TEST_F(SlidingTilesTest, NamesWhatIsWrongWithABoard) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1,2,2,0", "board: it has the tile 2 twice"},
      {"1220", "board: it has the tile 2 twice"},
      {"1,x,0,2", "board: it has two blanks"},
      {"1,2,3,5", "board: \"5\" is not a tile from 1 to 3, or 0 or x for the blank"},
      {"1,2,3,4,5,0", "board: its 6 cells make no square, so give the width"},
      {"1,2,3,4,5,0 width=4", "board: its 6 cells do not fill rows of 4"},
      {"1,2,3,4,5,0 width=1", "board: it has 6 rows, and 5 is the most"},
      {"1,2,3,0 1,0", "goal: it has 2 cells, but the board has 4"},
  };
  for (const auto& [line, message] : cases) EXPECT_EQ(Refusal<Puzzle>(line), message);
}

}  // namespace
}  // namespace puzzled::testing
