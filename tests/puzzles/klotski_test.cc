#include "plugins/klotski/klotski.h"

#include <numeric>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Blocks = internal::Tagged<Klotski, Symmetric>;

// Martin Gardner published the 81 moves in 1964.
TEST(Klotski, HasThePublishedFiguresOfTheClassicBoard) {
  const std::string classic = Klotski::kExample;
  EXPECT_EQ(Solve(Parse<Blocks>(classic).value()).steps, 81);
  EXPECT_EQ(Solve(Parse<Blocks>(classic + " steps").value()).steps, 116);
  const std::vector<uint64_t> layers = Layers(Parse<Blocks>(classic).value());
  EXPECT_EQ(std::accumulate(layers.begin(), layers.end(), uint64_t{0}), 25'955);
}

TEST(Klotski, GoesRoundWallsToAnyGoal) {
  EXPECT_THAT(Solve(Parse<Blocks>("X#./... goal=1,3").value()).moves, ElementsAre("X:DRRU"));
  EXPECT_EQ(Solve(Parse<Blocks>("X#./.#. goal=1,3").value()).steps, kNoPath);
  const std::string widest = absl::StrJoin(std::vector(9, std::string(10, '.')), "/");
  EXPECT_EQ(Solve(Parse<Blocks>(widest + "/.........X steps 1,1").value()).steps, 18);
}

TEST(Klotski, ReadsABoardHoweverItIsLaidOut) {
  for (const char* text : {"AXXBAXXBCDDECFGEH..I", "AXXB\r\nAXXB\r\nCDDE\r\nCFGE\r\nH00I\r\n",
                           "A X X B\nA X X B\nC D D E\nC F G E\nH _ _ I"}) {
    const klotski::Tray tray = klotski::ReadBoard(text).value();
    EXPECT_EQ(tray.Text(tray.start), Klotski::kExample) << text;
  }
}

TEST(Klotski, RefusesABoardThatCouldMeanTwoThings) {
  EXPECT_THAT(Refusal<Blocks>("AXXA/AXXA/...."), HasSubstr("the block A is not one rectangle"));
  EXPECT_THAT(Refusal<Blocks>("1223/1223/4556/4786/9..0"), HasSubstr("its 0 could be a block"));
  EXPECT_THAT(Refusal<Blocks>("AABB/...."), HasSubstr("no one block is the largest"));
  EXPECT_THAT(Refusal<Blocks>("XX./..."), HasSubstr("goal: the largest block cannot stand"));
  EXPECT_THAT(Refusal<Blocks>("XX../..."), HasSubstr("row 2 has 3 cells"));
  EXPECT_THAT(Refusal<Blocks>("XX../.... goal=1,4"), HasSubstr("does not fit"));
}

}  // namespace
}  // namespace puzzled::testing
