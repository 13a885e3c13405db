#include "plugins/water-sort/water_sort.h"

#include <random>
#include <set>

#include "gmock/gmock.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using ::testing::HasSubstr;
using Water = internal::Tagged<WaterSort, Symmetric>;
using Tubes = std::vector<std::string>;

// The rules again, a unit at a time.
std::vector<Tubes> Pours(const Tubes& tubes, size_t height) {
  std::vector<Tubes> results;
  for (size_t pair = 0; pair < tubes.size() * tubes.size(); ++pair) {
    Tubes next = tubes;
    std::string& from = next[pair / tubes.size()];
    std::string& to = next[pair % tubes.size()];
    while (&from != &to && !from.empty() && to.size() < height &&
           (to.empty() || to.back() == from.back())) {
      to += from.back();
      from.pop_back();
    }
    if (next != tubes) results.push_back(next);
  }
  return results;
}

TEST(WaterSort, AgreesWithPlainSearchWhereColoursRepeatAndRoomIsShort) {
  std::mt19937 random(28);
  int solved = 0;
  for (int trial = 0; trial < 60; ++trial) {
    std::string units = trial % 2 == 0 ? "RRRGGGBBB" : "RRRRRRGGGBBB";
    std::shuffle(units.begin(), units.end(), random);
    Tubes start = absl::StrSplit(units, absl::ByLength(3));
    start.emplace_back();
    const NaiveSearch naive(start, [](const Tubes& tubes) { return Pours(tubes, 3); });
    const auto goal = std::ranges::find_if(naive.states(), [](const Tubes& tubes) {
      return std::ranges::all_of(tubes, [](const std::string& tube) {
        return tube.empty() || tube == "RRR" || tube == "GGG" || tube == "BBB";
      });
    });
    const Steps expected = goal == naive.states().end() ? kNoPath : naive.Distance(*goal);
    EXPECT_EQ(Solve(Parse<Water>(WaterSort::Text(start) + " 3").value()).steps, expected) << units;
    solved += expected == kNoPath ? 0 : 1;
  }
  EXPECT_GT(solved, 10);
  EXPECT_LT(solved, 60);
}

TEST(WaterSort, ReadsTubesHoweverTheyAreParted) {
  for (const char* text : {"RG/GR/-", "RG GR -", "RG, GR, --", "RG\r\nGR\r\n..\r\n"}) {
    EXPECT_EQ(water::ReadTubes(text, 2).value(), (Tubes{"RG", "GR", ""})) << text;
  }
}

TEST(WaterSort, RefusesTubesThatCannotBeMeant) {
  EXPECT_THAT(Refusal<Water>("R,G,R,G/G,R,G,R/-"), HasSubstr("write a tube's letters together"));
  EXPECT_THAT(Refusal<Water>("RGRGR/GRGRG/-"), HasSubstr("5 units, but the height is 4"));
  EXPECT_THAT(Refusal<Water>("RGRG/GRGG/-"), HasSubstr("the units of R number 3"));
  EXPECT_THAT(Refusal<Water>("--RG/GRGR/RG"), HasSubstr("from the bottom of the tube up"));
  for (const char* text :
       {"red,blue,red,blue/blue,red,blue,red/-/-", "Green,Red/Red,Green/empty"}) {
    EXPECT_THAT(Refusal<Water>(text), HasSubstr("not the colours' names")) << text;
  }
  for (const char* text : {"RGRG/GRGR//", "RGRG,GRG,R,", "RGRG//GRGR/-", "RGRG/GRGR"}) {
    EXPECT_THAT(Refusal<Water>(text), HasSubstr("write - for each empty tube")) << text;
  }
}

TEST(WaterSort, DrawsTwelveColours) {
  std::set<uint32_t> colours;
  for (const char letter : water::kUsualColours) colours.insert(water::RgbOf(letter));
  EXPECT_EQ(colours.size(), 12);
}

}  // namespace
}  // namespace puzzled::testing
