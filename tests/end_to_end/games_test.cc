// Hints, move checks, levels and pictures.

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "common/units.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using ::testing::AllOf;

constexpr int64_t kDeadEnd = -1;

int64_t StepsOf(const v1::Distance& distance) {
  EXPECT_NE(distance.has_steps(), distance.dead_end());
  return distance.has_steps() ? static_cast<int64_t>(distance.steps()) : kDeadEnd;
}

// The hint at each state that the start reaches without leaving the `wanted` ones.
std::map<std::string, v1::HintResponse> HintEverywhere(Daemon& daemon,
                                                       const v1::SolveRequest& instance,
                                                       bool (*wanted)(const std::string& state)) {
  std::map<std::string, v1::HintResponse> hints;
  std::set<std::string> seen;
  std::vector<v1::HintRequest> queue(1);
  queue[0].set_solver(instance.solver());
  *queue[0].mutable_arguments() = instance.arguments();
  for (size_t at = 0; at < queue.size(); ++at) {
    const v1::HintResponse hint = daemon.connection().Hint(queue[at]).value();
    hints[hint.state()] = hint;
    for (const v1::LegalMove& legal : hint.moves()) {
      if (wanted(legal.state()) && seen.insert(legal.state()).second) {
        queue.emplace_back(queue[at]).add_moves(legal.move());
      }
    }
  }
  return hints;
}

// Goes by the hints' moves alone, and by `goals`.
std::map<std::string, int64_t> NaiveDistances(const std::map<std::string, v1::HintResponse>& hints,
                                              const ::testing::Matcher<std::string>& goals) {
  std::map<std::string, int64_t> distances;
  for (const auto& [state, hint] : hints) distances[state] = goals.Matches(state) ? 0 : kDeadEnd;
  bool found = true;
  for (int64_t layer = 0; found; ++layer) {
    found = false;
    for (const auto& [state, hint] : hints) {
      for (const v1::LegalMove& legal : hint.moves()) {
        if (distances[state] != kDeadEnd || !hints.contains(legal.state()) ||
            distances[legal.state()] != layer) {
          continue;
        }
        distances[state] = layer + 1;
        found = true;
      }
    }
  }
  return distances;
}

TEST(Hint, AgreesWithNaiveSearchFromEveryState) {
  struct Case {
    v1::SolveRequest instance;
    const char* goals;
    bool (*wanted)(const std::string& state) = [](const std::string& /*state*/) { return true; };
  };
  const std::vector<Case> cases = {
      {Request("catch-that-cow", {{"from", "5"}, {"to", "23"}}), "23",
       [](const std::string& x) { return std::stoi(x) <= 70; }},
      {Request("remainder", {{"n", "-1"}, {"k", "12"}, {"m", "10"}}), "0/.*"},
      {Request("remainder", {{"n", "7"}, {"k", "31"}, {"m", "9"}}), "8/.*"},
      {Request("remainder", {{"n", "2"}, {"k", "2"}, {"m", "2"}}), "1/.*"},
      {Request("water-jugs", {{"a", "7"}, {"b", "11"}, {"target", "6"}}), "6/.*|.*/6"},
      {Request("water-jugs", {{"a", "2"}, {"b", "4"}, {"target", "3"}}), "3/.*|.*/3"},
      {Request("knight-moves", {{"from", "a1"}, {"to", "b2"}}), "b2"},
      {Request("knight-moves", {{"from", "a1"},
                                {"to", "z3"},
                                {"width", "26"},
                                {"height", "3"},
                                {"blocked", "d2 x2 m1"}}),
       "z3"},
      {Request("prime-path", {{"from", "101"}, {"to", "997"}}), "997"},
      {Request("hanoi", {{"discs", "4"}}), "DDDD"},
      {Request("sliding-tiles", {{"board", "4,1,3,0,2,5"}, {"width", "3"}}), "1,2,3,4,5,0"},
      {Request("rush-hour", {{"board", "oBBBoooooDooAAoDoooCCCoooooooooooooo"}}), ".{16}AA.*"},
  };
  Daemon daemon;
  for (const auto& [instance, goals, wanted] : cases) {
    const auto hints = HintEverywhere(daemon, instance, wanted);
    const auto distances = NaiveDistances(hints, ::testing::MatchesRegex(goals));
    for (const auto& [state, hint] : hints) {
      ASSERT_EQ(StepsOf(hint.remaining()), distances.at(state))
          << instance.solver() << " at " << state;
      uint64_t previous = 0;
      for (const v1::LegalMove& legal : hint.moves()) {
        const int64_t steps = StepsOf(legal.remaining());
        ASSERT_TRUE(!wanted(legal.state()) || steps == distances.at(legal.state()))
            << state << " " << legal.move();
        ASSERT_LE(previous, static_cast<uint64_t>(steps)) << "best first, and dead ends last";
        previous = static_cast<uint64_t>(steps);
      }
    }
  }
}

TEST(Hint, KeepsDeadEndsApartFromWhatIsNotKnown) {
  EXPECT_THAT(RunPuzzle({"hint", "catch-that-cow", "5", "17", "--moves=−1 *2"}),
              Prints("8: 2 steps to go\n  *2  16  1 step to go\n  +1  9   2 steps to go\n  -1  7   "
                     "3 steps to go\n"));
  const Finished dead = RunPuzzle({"hint", "water-jugs", "2", "4", "3", "--moves=", "--json"});
  EXPECT_EQ(dead.status, 1);
  EXPECT_THAT(
      dead.out,
      StartsWith(R"({"state":"0/0","remaining":null,"dead_end":true,"moves":[{"move":"FILL(1))"));
  const Finished unknown = RunPuzzle({"hint", "hanoi", "18", "--timeout", "100ms"});
  EXPECT_EQ(unknown.status, 3);
  EXPECT_THAT(unknown.out,
              AllOf(HasSubstr("AB  BAAAAAAAAAAAAAAAAA  not known within the time limit"),
                    Not(HasSubstr("dead end"))));
}

TEST(Hint, AndVerifyAnswerEvenIfTheMovesDoNotFitTheLimits) {
  const Words game = {"knight-moves", "a1", "h8", "--moves=b3", "--max-memory", "1K", "--json"};
  EXPECT_EQ(RunPuzzle(Words{"hint"} + game),
            (Finished{3,
                      R"({"state":"","remaining":null,"limit":"memory","lower_bound":0,"moves":[]})"
                      "\n",
                      ""}));
  const Finished verified = RunPuzzle(Words{"verify"} + game);
  EXPECT_EQ(verified.status, 3);
  EXPECT_THAT(verified.out, StartsWith(R"({"verdict":"limit")"));
}

TEST(Verify, SaysHowAGameWent) {
  const auto verify = [](const std::string& moves) {
    return RunPuzzle({"verify", "catch-that-cow", "5", "17", "--moves", moves});
  };
  EXPECT_THAT(verify("*2 -1 *2 -1"), Prints("solved in 4 moves, which is par\n"));
  EXPECT_THAT(
      verify("-1 *2 +1 *2 -1"),
      Prints(
          "solved in 5 moves, 1 over the par of 4; the first step was wasted at move 3, \"+1\"\n"));
  EXPECT_EQ(verify("-1 *2"),
            (Finished{1, "the moves stop short, at 8: 2 steps to go; par is 4\n", ""}));
  EXPECT_EQ(verify("-1 *3"),
            (Finished{1, "move 2, \"*3\", is illegal at 4; legal there: -1 +1 *2\n", ""}));
  EXPECT_EQ(verify("-1 *2 *2 +1 +1").status, 1) << "it passes the goal";
}

TEST(Verify, APlayerMayTurnAllSixFacesOfTheCube) {
  EXPECT_THAT(RunPuzzle({"verify", "pocket-cube", "R D' B2 L U", "--moves=U' L' B2 D R'"}),
              Prints("solved in 5 moves, which is par\n"));
  EXPECT_THAT(RunPuzzle({"verify", "pocket-cube", "R", "--moves=L'"}),
              Prints("solved in 1 move, which is par\n"));
}

TEST(Generate, GivesEverySolverDistinctLevelsThatSolveInTheStepsAskedFor) {
  Daemon daemon;
  for (const auto solvers = daemon.connection().ListSolvers();
       const v1::Solver& solver : solvers->solvers()) {
    for (const Words& steps : {Words{}, Words{"--steps", "4"}}) {
      const Finished levels = RunProgram(daemon.Client(
          Words{"generate", solver.name(), "--count", "12", "--seed", "1", "--timeout", "1m"} +
          steps));
      ASSERT_EQ(levels.status, 0) << solver.name() << levels;
      const Words lines = LinesOf(levels.out);
      EXPECT_EQ(std::set(lines.begin(), lines.end()).size(), 12);
      EXPECT_THAT(
          LinesOf(
              RunProgram(daemon.Client({"replay", solver.name(), "--format", "lines"}), levels.out)
                  .out),
          AllOf(::testing::SizeIs(12),
                ::testing::Each(::testing::MatchesRegex(steps.empty() ? "[1-9][0-9]*" : "4"))))
          << solver.name();
    }
  }
}

TEST(Generate, FindsTheRareHardOnesAndSaysWhenThereAreNoMore) {
  const Finished primes = RunPuzzle(
      {"generate", "prime-path", "--steps", "8", "--count", "3", "--seed", "1", "--timeout", "2m"});
  EXPECT_THAT(RunPuzzle({"replay", "prime-path", "--format", "lines"}, primes.out),
              Prints("8\n8\n8\n"));
  const Finished knights =
      RunPuzzle({"generate", "knight-moves", "--steps", "6", "--count", "9", "--seed", "1"});
  EXPECT_THAT(LinesOf(knights.out),
              ::testing::UnorderedElementsAre("a1 h8", "h8 a1", "a8 h1", "h1 a8"));
  EXPECT_THAT(knights, Fails(1, "there are only 4", knights.out));
  EXPECT_THAT(RunPuzzle({"generate", "knight-moves", "--steps", "7"}),
              Fails(1, "no level of 7 steps exists"));
  EXPECT_THAT(RunPuzzle({"generate", "rush-hour", "--steps", "200", "--timeout", "200ms"}),
              Fails(3, "one may yet exist"));
}

TEST(Generate, TestDataNamesTheLimitThatItReached) {
  const TemporaryFolder folder;
  const Words generate = {"generate", "rush-hour", "--out", folder.path(), "--seed", "1"};
  EXPECT_THAT(RunPuzzle(generate + Words{"--timeout", "1us"}), Fails(3, "the time limit"));
}

TEST(Generate, HoldsParametersAndRepeatsItselfFromASeed) {
  const Words command = {"generate", "knight-moves", "width=20", "--steps", "9", "--count", "2"};
  EXPECT_THAT(RunPuzzle(command + Words{"--seed", "7"}),
              Prints("r4 c8 width=20\nd7 s3 width=20\n"));
  const Finished unseeded = RunPuzzle(command);
  ASSERT_THAT(unseeded.err, StartsWith("puzzle: the seed is "));
  EXPECT_THAT(RunPuzzle(command + Words{"--seed", LinesOf(unseeded.err)[0].substr(20)}),
              Prints(unseeded.out));
  EXPECT_THAT(RunPuzzle({"generate", "knight-moves", "widht=20"}), Fails(2, "did you mean width?"));
}

TEST(Pictures, ShowARouteOrEachState) {
  EXPECT_THAT(RunPuzzle({"solve", "knight-moves", "a1", "d2", "4", "3", "c2", "--show"}).out,
              ::testing::EndsWith("3  . [1] .  .\n"
                                  "2  .  . ###[2]\n"
                                  "1 [0] .  .  .\n"
                                  "   a  b  c  d\n"));
  EXPECT_THAT(RunPuzzle({"solve", "prime-path", "1033", "1733", "--show"}).out,
              ::testing::EndsWith("start             1: 1733\n"
                                  "[1][0][3][3]      [1]<7>[3][3]\n"
                                  " 1  7  3  3        1  7  3  3\n"));
}

TEST(Pictures, AreCroppedAndSaySo) {
  const TemporaryFolder folder;
  const std::string svg = folder.path() / "path.svg";
  for (const Words& instance :
       {Words{"knight-moves", "1,1", "900,2000", "1000000000000", "1000000000000"},
        Words{"catch-that-cow", "500", "0"}, Words{"catch-that-cow", "1000000000000", "0"}}) {
    const Finished finished = RunPuzzle(Words{"solve", "--show", "--svg", svg} + instance);
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr("Cropped: "));
    EXPECT_THAT(ReadFile(svg),
                AllOf(HasSubstr(">Cropped: "), ::testing::SizeIs(::testing::Lt(500'000))));
  }
}

TEST(Pictures, KeepAPluginsTextAsText) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  folder.Copy(TestPlugin("countdown"));
  const std::string svg = folder.path() / "path.svg";
  const Words solve = {"--plugin-dir", folder.path(), "solve", "--show", "--svg", svg};
  for (const Words& flags : {Words{}, Words{"--json"}}) {
    EXPECT_THAT(RunPuzzle(solve + Words{"rogue", "escapes"} + flags).out,
                AllOf(HasSubstr("x1b[2J<b>&"), Not(HasSubstr("\x1B"))));
  }
  EXPECT_THAT(ReadFile(svg), AllOf(HasSubstr("[2J&lt;b&gt;&amp;"), Not(HasSubstr("\x1B"))));
  EXPECT_THAT(RunPuzzle(solve + Words{"countdown"}), Fails(2, "countdown does not offer pictures"));
}

}  // namespace
}  // namespace puzzled::testing
