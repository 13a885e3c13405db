// What was written against a release keeps working; see released/README.md.

#include "tests/end_to_end/installed.h"

namespace puzzled::testing {
namespace {

using Released = InstalledTest;

TEST_F(Released, CommandLinesStillWork) { EXPECT_EQ(Follow("released/command-line.md"), ""); }

// Built plugins have these words in them, and the daemon goes by the words that today's SDK gives.
TEST(ReleasedNames, OfMethodsAndFeaturesStillHold) {
  Daemon daemon;
  const v1::Solver solver = daemon.connection().DescribeSolver("water-jugs").value();
  EXPECT_THAT(solver.methods(),
              ::testing::IsSupersetOf({"DescribeSolver", "Solve", "Replay", "Explore", "Hint",
                                       "Verify", "Generate", "GenerateCases", "TestRules",
                                       "Analyze", "StreamHint", "StreamVerify", "ListCases"}));
  EXPECT_THAT(
      solver.features(),
      ::testing::IsSupersetOf(
          {"pictures",          "compare",       "explain",        "keep-going",     "count",
           "best-effort",       "level-filters", "level-pictures", "held-arguments", "case-results",
           "exact-bytes",       "avoid-cases",   "preview",        "resume",         "best-only",
           "best-effort-cases", "walks",         "level-moves",    "like-levels",    "parts"}));
}

TEST_F(Released, PluginsStillBuildAndKeepTheContract) {
  const std::string build = folder_.path() / "build";
  Succeed({"cmake", "-S", "released/sdk", "-B", build, "-DCMAKE_PREFIX_PATH=" + prefix_});
  Succeed({"cmake", "--build", build});
  Succeed({puzzle_, "plugin", "test", build + "/water-jugs.so"});
  Succeed({puzzle_, "plugin", "test", build + "/scramble.so"});
  Succeed({puzzle_, "plugin", "test", build + "/toll-road.so"});
  Succeed({puzzle_, "plugin", "test", build + "/ring.so"});
  EXPECT_THAT(Succeed({puzzle_, "plugin", "test", build + "/heaps.so"}),
              ::testing::AllOf(HasSubstr("symmetric"), HasSubstr("guided")));
  // A member that the SDK no longer looks for would still compile. These words may change with the
  // SDK's.
  EXPECT_THAT(Succeed({puzzle_, "plugin", "test", build + "/every-name.so"}),
              ::testing::AllOf(HasSubstr("more-moves"), HasSubstr("start-parameter"),
                               HasSubstr("ranks, rank-moves, reverse-moves, lower-bound, bound-to, "
                                         "walker, leaps, shortcut, tables, pictures, randomize")));

  const Words puzzle = {puzzle_, "--plugin-dir", build};
  EXPECT_THAT(RunProgram(puzzle + Words{"replay", "water-jugs"}, "2 4 3\n"),
              Prints("impossible\n"));
  EXPECT_THAT(RunProgram(puzzle + Words{"replay", "every-name", "--explain"}, "1\n3 2 b2 word x\n"),
              Prints("1 3 2\n  #3 [L1] #2\n"));
  EXPECT_THAT(
      RunProgram(puzzle + Words{"replay", "every-name", "--format", "terminated"}, "3 9 -1 -1"),
      Prints("6\n"));
  EXPECT_THAT(RunProgram(puzzle + Words{"generate", "water-jugs", "a=500", "--format", "poj3414"}),
              Fails(2, "limits"));
  EXPECT_THAT(RunProgram(puzzle + Words{"solve", "every-name", "1", "2", "corner=27,1"}),
              Fails(2, "off the board"));
  EXPECT_THAT(RunProgram(puzzle + Words{"hint", "every-name", "7", "2"}).err,
              HasSubstr("moved to 6"));
  EXPECT_THAT(Succeed(puzzle + Words{"describe", "scramble"}), HasSubstr("graph-key"));
  EXPECT_THAT(Succeed(puzzle + Words{"generate", "scramble", "--steps", "5", "--seed", "1"}),
              ::testing::MatchesRegex("\"((on|back) ?){5}\"\n"));

  EXPECT_THAT(RunProgram(puzzle + Words{"replay", "toll-road"}, "7\n1911x03\n4\n1111\n0\n"),
              Prints("5 1\n2 2\n"));
  EXPECT_THAT(RunProgram(puzzle + Words{"replay", "toll-road"}, "-1\n"), Fails(2, "negative"));
  EXPECT_THAT(RunProgram(puzzle + Words{"replay", "toll-road", "--format", "titled", "--json"},
                         "Sample Input\n123\n")
                  .out,
              ::testing::AllOf(HasSubstr(R"("title":"Sample Input")"), HasSubstr(R"("line":2)"),
                               HasSubstr(R"("cost":3)")));
  // UnitCosts says that this road is not weighted.
  EXPECT_THAT(Succeed(puzzle + Words{"solve", "toll-road", "1111", "--json"}),
              ::testing::Not(HasSubstr("cost")));
  EXPECT_THAT(Succeed(puzzle + Words{"solve", "ring", "R2 S", "--strategy", "derived-table"}),
              HasSubstr("4 steps"));
}

}  // namespace
}  // namespace puzzled::testing
