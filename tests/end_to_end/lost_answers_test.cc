// What has been found reaches the user, however a call ends.

#include <csignal>

#include "absl/strings/str_cat.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;

constexpr char kHardCube[] = "R U F' L2 D B' R2 U' F D2 L B U2 R' F2 D' L' B2 U R";
constexpr char kHardCubeSolution[] = "R' U' B2 L D F2 R U2 B' L' D2 F' U R2 B D' L2 F U' R'";

class LostWorkerTest : public ::testing::Test {
 protected:
  LostWorkerTest() { folder_.Copy(TestPlugin("rogue")); }

  Finished Replay(const Words& flags, const std::string& input) const {
    return RunPuzzle(Words{"replay", "rogue", "--plugin-dir", folder_.path()} + flags, input);
  }

  TemporaryFolder folder_;
};

TEST_F(LostWorkerTest, KeepsEarlierAnswersAndNamesTheLine) {
  const std::string before = Repeated("nothing\n", 300);
  const std::string answers = Repeated("1\n", 300);
  EXPECT_THAT(Replay({"--timeout", "200ms"}, before + "spin\nnothing\n"),
              Fails(3, "<stdin>:301: the time limit", answers));
  EXPECT_THAT(Replay({"--max-memory", "32M"}, before + "hoard\nnothing\n"),
              Fails(3, "<stdin>:301: the memory limit", answers));
  EXPECT_THAT(Replay({}, before + "segfault\nnothing\n"),
              Fails(4, "<stdin>:301: the plugin rogue was killed by SIGSEGV", answers));
}

TEST_F(LostWorkerTest, KeepsGoing) {
  const Finished finished = Replay({"--keep-going", "--timeout", "300ms"},
                                   "nothing\nspin\nnothing\nabort\nabort\nnothing\n");
  EXPECT_EQ(finished.status, 4);
  EXPECT_EQ(finished.out, "1\n?\n1\n?\n?\n1\n");
  EXPECT_THAT(finished.err, AllOf(HasSubstr(":2: the time limit"), HasSubstr(":4: the plugin"),
                                  HasSubstr(":5: the plugin")));
  EXPECT_THAT(Replay({"--keep-going", "--json"}, "abort\nnothing\n").out,
              AllOf(HasSubstr(R"("outcome":"failed")"), HasSubstr(R"("outcome":"solved")")));
}

TEST_F(LostWorkerTest, ABestEffortGoesOnAfterALimitButNotAfterACrash) {
  EXPECT_THAT(Replay({"--best-effort", "--timeout", "300ms"}, "nothing\nspin\nnothing\n"),
              Fails(3, ":2: the time limit", "1\n?\n1\n"));
  EXPECT_THAT(Replay({"--best-effort"}, "nothing\nabort\nnothing\n"),
              Fails(4, ":2: the plugin", "1\n"));
}

TEST_F(LostWorkerTest, StillChecksTheEarlierAnswers) {
  const std::string answers = folder_.Write("ans", "1\n2\n1\n");
  EXPECT_THAT(Replay({"--expect", answers}, "nothing\nnothing\nabort\n"),
              Fails(1, "case 2 differs", "1\n1\n"));
}

TEST_F(LostWorkerTest, APathThatFailsItsCheckNeverReadsAsSolved) {
  for (const char* flag : {"--json", "--explain"}) {
    EXPECT_THAT(Replay({flag}, "fickle\n"), Fails(4, "contradict themselves")) << flag;
  }
}

TEST(SetUp, KeepsToTheMemoryLimit) {
  EXPECT_THAT(RunPuzzle({"replay", "graph", "--max-memory", "32M", "--keep-going"},
                        "2 1\n1 2\n16000000 1\n1 2\n2 1\n1 2\n"),
              Fails(3, "<stdin>:3: the memory limit", "2\n1 2\n?\n2\n1 2\n"));
}

TEST(SetUp, KeepsToTheTimeLimit) {
  const std::string easy = "#####\n#@$.#\n#####\n\n";
  const std::string wall = std::string(32, '#') + "\n";
  const std::string floor = "#" + std::string(30, ' ') + "#\n";
  const std::string pieces = "#  @" + Repeated(" $ .", 6) + "   #\n";
  const std::string hall = wall + Repeated(floor, 3) + pieces + Repeated(floor, 3) + wall + "\n";
  EXPECT_THAT(
      RunPuzzle({"replay", "sokoban", "--timeout", "20ms", "--keep-going"}, easy + hall + easy),
      Fails(3, "<stdin>:5: the time limit", "R\n?\nR\n"));
}

TEST(LongSolutions, AreNotTakenForNone) {
  const Words level = {"sokoban", "--file", "level=samples/long-pushes.xsb", "--timeout", "1s"};
  EXPECT_THAT(RunPuzzle(Words{"solve"} + level), Fails(3, "the time limit"));
  const Finished verified =
      RunPuzzle(Words{"verify", "--moves", ReadFile("samples/long-pushes.moves")} + level);
  EXPECT_EQ(verified.status, 0);
  EXPECT_THAT(verified.out, StartsWith("solved in 120798 moves"));
}

std::string Star(int rays) {
  std::string edges;
  for (int ray = 0; ray < rays; ++ray) absl::StrAppend(&edges, "hub node-", ray, "\n");
  return edges;
}

TEST(Messages, HoldAHintOrAnIllegalMoveAmongVeryManyMoves) {
  const TemporaryFolder folder;
  const Words star = {"graph", "--file", "edges=" + folder.Write("star", Star(150'000)), "hub",
                      "node-7"};
  const Finished hint = RunPuzzle(Words{"hint"} + star);
  EXPECT_EQ(hint.status, 0);
  EXPECT_THAT(hint.out.substr(0, 80), StartsWith("hub: 1 step to go\n  node-7 "));
  EXPECT_THAT(hint.out.substr(hint.out.size() - 80), EndsWith(" more\n"));
  const Finished illegal = RunPuzzle(Words{"verify", "--moves", "nodes"} + star);
  EXPECT_EQ(illegal.status, 1);
  EXPECT_THAT(illegal.out, EndsWith("node-99 and 149900 more\n"));
}

TEST(Messages, HoldAHintWithHugeStates) {
  std::string definition;
  for (int set = 0; set < 64; ++set) absl::StrAppend(&definition, "Set S", set, " 255 1\n");
  definition += "Solved\nEnd\n";
  for (char move = 0; move < 78; ++move) {
    absl::StrAppend(&definition, "Move ", std::string{char('A' + move / 26), char('A' + move % 26)},
                    "\nS0\n", move + 2);
    for (int slot = 2; slot <= 255; ++slot) {
      absl::StrAppend(&definition, " ", slot == move + 2 ? 1 : slot);
    }
    definition += "\nEnd\n";
  }
  const TemporaryFolder folder;
  const Finished hint = RunPuzzle(
      {"hint", "twisty", "--file", "definition=" + folder.Write("wide.tws", definition), "AA"});
  EXPECT_EQ(hint.status, 0) << hint.err;
  EXPECT_EQ(std::ranges::count(hint.out, '\n'), 1 + 78);
}

TEST(Interrupted, VerifyHasSaidWhetherTheMovesSolveIt) {
  Process verify(Puzzle({"verify", "twisty", "3x3x3", kHardCube, "--moves", kHardCubeSolution}));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(verify.err(), "the moves solve it"); }));
  verify.Signal(SIGINT);
  const Finished finished = verify.Wait();
  EXPECT_EQ(finished.status, 128 + SIGINT);
  EXPECT_THAT(finished.out, StartsWith("solved in 20 moves; par is not known"));
}

TEST(Interrupted, SolveLeavesItsBestSolution) {
  Process solve(
      Puzzle({"solve", "twisty", "3x3x3", kHardCube, "--best-effort", "--timeout", "10m"}));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(solve.err(), "found a solution"); }));
  solve.Signal(SIGINT);
  EXPECT_THAT(solve.Wait().out, StartsWith("the best solution found takes"));
}

TEST(Interrupted, HintLeavesItsBestSolution) {
  Process hint(Puzzle({"hint", "twisty", "3x3x3", kHardCube, "--best-effort", "--timeout", "10m"}));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(hint.err(), "found a solution"); }));
  hint.Signal(SIGINT);
  EXPECT_THAT(hint.Wait().out, HasSubstr("the best solution found takes"));
}

TEST(Limited, SolveMentionsBestEffort) {
  EXPECT_THAT(RunPuzzle({"solve", "twisty", "3x3x3", kHardCube, "--timeout", "50ms"}),
              Fails(3, "--best-effort"));
}

}  // namespace
}  // namespace puzzled::testing
