// Every command, on puzzles whose moves have costs.

#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using ::testing::AllOf;

const Words kCow = {"catch-that-cow", "5", "17", "walk=3", "teleport=2"};

// Runs a command with the plugin `toll`, which tells the lie of that letter.
Finished RunToll(const Words& arguments, const std::string& input = "",
                 const std::string& lie = "?") {
  const TemporaryFolder folder;
  const std::string file = WriteLiar(folder, "toll", lie);
  if (arguments.empty()) return RunPuzzle({"plugin", "test", file});
  return RunPuzzle(Words{"--plugin-dir", folder.path()} + arguments, input);
}

TEST(Costs, AreShownOnlyWhereTheyDiffer) {
  EXPECT_THAT(RunPuzzle({"solve", "catch-that-cow", "5", "9", "teleport=0"}),
              Prints("    5\n*2  10  cost 0\n-1  9   cost 1\n2 steps, cost 1\n"));
  EXPECT_THAT(RunPuzzle({"solve", "catch-that-cow", "5", "10", "teleport=4", "--json"}).out,
              StartsWith(R"({"outcome":"solved","steps":1,"cost":4,"path":[{"state":"5"},)"
                         R"({"move":"*2","state":"10","cost":4}],"strategy":"a-star")"));
  EXPECT_THAT(RunPuzzle({"solve", "catch-that-cow", "5", "17", "walk=1", "--json"}).out,
              AllOf(HasSubstr(R"("strategy":"shortcut")"), Not(HasSubstr("cost"))));
  EXPECT_THAT(RunPuzzle({"replay", "catch-that-cow", "--format", "lines"}, "5 17\n5 17 3 2\n"),
              Prints("4\n10\n"));
  EXPECT_THAT(RunPuzzle(Words{"solve", "--show"} + kCow).out, HasSubstr("1: -1, cost 3"));
  EXPECT_THAT(RunPuzzle(Words{"solve", "--strategy", "hashed-bfs"} + kCow),
              Fails(2, "hashed-bfs cannot take this instance"));
}

TEST(Costs, TheJudgesFormatMakesTeleportsFree) {
  EXPECT_THAT(RunPuzzle({"replay", "catch-that-cow", "--format", "boj13549"},
                        "5 17\n0 100000\n100000 0\n1 65536\n"),
              Prints("2\n6\n100000\n0\n"));
}

TEST(Costs, ThatOverflowOrAreNegativeAreErrors) {
  const std::string huge = "9 4000000000000000000 4000000000000000000";
  EXPECT_THAT(RunPuzzle({"solve", "catch-that-cow", "1000000000000000000", "0", "walk=100"}),
              Fails(2, "the cost overflows"));
  for (const char* threads : {"1", "2"}) {
    const Words replay = {"replay", "toll", "--format", "lines", "--threads", threads};
    const std::string cases = "1 2 3\n" + huge + "\n2 2 5\n";
    EXPECT_THAT(RunToll(replay, cases), Fails(2, ":2: the cost overflows", "2\n"));
    EXPECT_THAT(RunToll(replay + Words{"--keep-going"}, cases),
                Fails(2, ":2: the cost overflows", "2\n?\n4\n"));
  }
  EXPECT_THAT(RunToll({"solve", "toll", "12"}, "", "N"), Fails(4, "a move from 11 costs -1"));
  EXPECT_THAT(RunToll({"hint", "toll", "9", "4000000000000000000", "4000000000000000000"}),
              Fails(2, "the cost overflows"));
}

TEST(Costs, ALimitGivesABoundOnCost) {
  // Every step costs 7, and the search has no room to cross the map.
  const std::string map = Repeated(std::string(400, '7') + "/", 400);
  const auto names_a_cost =
      AllOf(Fails(3, "the memory limit"), Fails(3, "no solution costs less than "));
  const Finished solved =
      RunPuzzle({"solve", "grid", "--file", "map=-", "1,1", "400,400", "--max-memory", "2M"}, map);
  EXPECT_THAT(solved, names_a_cost);
  EXPECT_EQ(std::stoi(solved.err.substr(solved.err.find("than ") + 5)) % 7, 0);
  EXPECT_THAT(RunPuzzle({"replay", "grid", "--format", "lines", "--max-memory", "2M"},
                        map + " 1,1 400,400"),
              names_a_cost);
}

TEST(Costs, RankAHintsMovesAndMakePar) {
  EXPECT_THAT(RunPuzzle(Words{"hint"} + kCow), Prints("5: 10 to go, in 4 steps\n"
                                                      "  -1  4   cost 3  7 to go, in 3 steps\n"
                                                      "  *2  10  cost 2  8 to go, in 3 steps\n"
                                                      "  +1  6   cost 3  11 to go, in 4 steps\n"));
  EXPECT_THAT(RunPuzzle(Words{"hint", "--json"} + kCow).out,
              StartsWith(R"({"state":"5","remaining":10,"steps":4,"moves":[)"
                         R"({"move":"-1","state":"4","cost":3,"remaining":7,"steps":3})"));
  const Words verify = Words{"verify", "--moves=-1 *2 +1 *2 -1"} + kCow;
  EXPECT_THAT(RunPuzzle(verify), Prints("solved in 5 moves at a cost of 13, 3 over the par of 10; "
                                        "par was lost at move 3, \"+1\"\n"));
  EXPECT_THAT(RunPuzzle(verify + Words{"--json"}).out,
              AllOf(HasSubstr(R"("cost":13)"), HasSubstr(R"("par":10,"over_par":3)")));
}

TEST(Costs, AJudgeTakesAnySolutionOfLeastCost) {
  const TemporaryFolder folder;
  const Words judge = {"judge", "toll", folder.Write("in", "4 1 2\n"), "-"};
  EXPECT_EQ(RunToll(judge, "4 2 two two").status, 0);
  EXPECT_EQ(RunToll(judge, "4 4 one one one one").status, 0);
  EXPECT_THAT(RunToll(judge, "3 2 two two").out, HasSubstr("it costs 4, but says 3"));
  folder.Write("in", "4 1 5\n");
  EXPECT_THAT(RunToll(judge, "10 2 two two").out, HasSubstr("it costs 10, but 4 is enough"));
}

TEST(Costs, StressFindsAProgramThatCountsMoves) {
  const TemporaryFolder folder;
  const Finished finished =
      RunPuzzle(Words{"stress", "catch-that-cow", "--format", "boj13549", "--seed", "1",
                      "--timeout", "1m", "--out", folder.path(), "--"} +
                Puzzle({"replay", "catch-that-cow"}));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("case:      0 2"), HasSubstr("expected:  1")));
}

TEST(Costs, LevelsCanBeAskedForByCost) {
  const Finished levels = RunPuzzle({"generate", "catch-that-cow", "walk=3", "teleport=2", "--cost",
                                     "11-12", "--count", "8", "--seed", "1"});
  EXPECT_THAT(RunPuzzle({"replay", "catch-that-cow", "--format", "lines"}, levels.out).out,
              ::testing::MatchesRegex("(1[12]\n){8}"));
  EXPECT_THAT(RunToll({"generate", "toll", "--cost", "8", "--seed", "1", "--json"}).out,
              HasSubstr(R"("from":"5","one":"2","two":"3"},"steps":3,"cost":8)"));
  EXPECT_THAT(RunToll({"generate", "toll", "--cost", "1", "--seed", "1"}),
              Fails(1, "no level that costs 1 exists"));
}

TEST(Costs, ALevelThatCostsNothingMayBeSolvedAlready) {
  const Finished level = RunPuzzle({"generate", "knight-moves", "--cost", "0", "--seed", "1"});
  EXPECT_THAT(RunPuzzle({"replay", "knight-moves", "--format", "lines"}, level.out), Prints("0\n"));
}

TEST(Costs, TheContractSuiteChecksTheirLaws) {
  EXPECT_THAT(RunToll({}).out, HasSubstr("toll keeps the contract; abilities found: costs"));
  EXPECT_THAT(RunToll({}, "", "U").out,
              AllOf(HasSubstr(R"(breaks the law "costs")"), HasSubstr("UnitCosts is true")));
  EXPECT_THAT(RunToll({}, "", "B").out, AllOf(HasSubstr(R"(breaks the law "lower-bound")"),
                                              HasSubstr("can be reached at a cost of 0")));
  EXPECT_THAT(RunToll({}, "", "N").out,
              ::testing::ContainsRegex("with from=.* a move from 11 costs -1"));
}

TEST(Costs, FreeMovesAndLongWalksTakeNoLongSearch) {
  const auto length = [](const Words& instance) {
    return RunPuzzle(Words{"solve", "--max-path", "0", "--max-memory", "1M"} + instance).out;
  };
  EXPECT_EQ(length({"catch-that-cow", "40", "3", "walk=0", "teleport=0"}), "37 steps, cost 0\n");
  EXPECT_EQ(length({"catch-that-cow", "100000000", "0", "walk=2"}),
            "100000000 steps, cost 200000000\n");
  EXPECT_EQ(length({"graph", "a b 9223372036854775807; c d 1", "a", "d"}), "unsolvable\n");
}

}  // namespace
}  // namespace puzzled::testing
