#include <csignal>

#include "absl/strings/str_replace.h"
#include "tests/end_to_end/matchers.h"
#include "tests/solutions/mistakes.h"

namespace puzzled::testing {
namespace {

class StressTest : public ::testing::Test {
 protected:
  Words Command(const Words& options, const Words& program) const {
    return Puzzle(Words{"stress", "--seed", "1", "--out", folder_.path()} + options + Words{"--"} +
                  program);
  }

  // A script that reads the cow's cases.
  Finished StressScript(const std::string& script, const Words& options = {}) const {
    return RunProgram(Command(Words{"catch-that-cow"} + options, {"sh", "-c", script}));
  }

  std::string Saved(const std::string& name) const { return ReadFile(folder_.path() / name); }

  TemporaryFolder folder_;
};

class MistakeTest : public StressTest, public ::testing::WithParamInterface<Mistake> {};

TEST_P(MistakeTest, IsCaughtAndShrunk) {
  const auto& [solver, format, mistake, verdict, smallest] = GetParam();
  const Finished finished = RunProgram(
      Command({solver, "--format", format}, {BuildPath("tests/contestant"), format, mistake}));
  EXPECT_EQ(finished.status, 1) << finished;
  EXPECT_THAT(finished.out,
              ::testing::AllOf(StartsWith(verdict), HasSubstr("shortest"), HasSubstr("seed: 1\n")));
  const std::string input = Saved(solver + std::string("-failure-1.in"));
  EXPECT_THAT(input, ::testing::MatchesRegex(smallest));
  EXPECT_THAT(RunPuzzle({"replay", solver, "--format", format}, input),
              Prints(Saved(solver + std::string("-failure-1.ans"))));
}

INSTANTIATE_TEST_SUITE_P(Stress, MistakeTest, ::testing::ValuesIn(kMistakes), [](const auto& test) {
  return absl::StrReplaceAll(test.param.name, {{"-", "_"}});
});

TEST_F(StressTest, PassesRightSolutions) {
  for (const auto& [solver, format] : {std::pair{"prime-path", "poj3126"},
                                       {"remainder", "hdu1104"},
                                       {"catch-that-cow", "boj13913"},
                                       {"sliding-tiles", "poj1077"}}) {
    const Finished finished =
        RunProgram(Command({solver, "--format", format, "--count", "60", "--timeout", "1m"},
                           {BuildPath("tests/contestant"), format}));
    EXPECT_THAT(
        finished.out,
        ::testing::MatchesRegex(
            "passed [0-9]+ boundary cases, 60 random cases and 16 hardest cases .seed 1.\n"))
        << finished;
  }
  EXPECT_THAT(RunProgram(Command({"knight-moves"}, {BuildPath("tests/contestant"), "uva439"})),
              Prints("passed 256 boundary cases and every one of the 4096 inputs (seed 1)\n"));
  EXPECT_THAT(RunProgram(Command({"catch-that-cow", "--count", "9"},
                                 {BuildPath("tests/contestant"), "poj3278", "reads-one-case"})),
              Fails(0, "one case a run",
                    "passed 16 boundary cases, 9 random cases and 16 hardest cases (seed 1)\n"));
  EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

TEST_F(StressTest, HasMazesThatWindAndRoutesThatAreLong) {
  const Words never_turns_back = {"awk", "NR == 1 { print $1 + $2 - 1 }"};
  EXPECT_EQ(RunProgram(Command({"BOJ", "2178"}, never_turns_back)).status, 1);
  for (const auto& [format, least] : {std::pair{"boj1916", 10'000'000}, {"cses1667", 10'000}}) {
    const std::string out = folder_.path() / format;
    ASSERT_EQ(RunPuzzle({"generate", format, "--out", out, "--seed", "1", "--count", "2"}).status,
              0);
    int64_t longest = 0;
    for (const auto& file : std::filesystem::directory_iterator(out)) {
      if (file.path().extension() != ".ans") continue;
      longest = std::max<int64_t>(longest, std::strtoll(ReadFile(file).c_str(), nullptr, 10));
    }
    EXPECT_GT(longest, least) << format;
  }
}

TEST_F(StressTest, TellsTheKindsOfFailureApartAndOverwritesNothing) {
  EXPECT_THAT(StressScript("echo why >&2; kill -SEGV $$").out,
              ::testing::AllOf(StartsWith("crash: the program was killed by SIGSEGV"),
                               HasSubstr("  why\n")));
  EXPECT_THAT(StressScript("echo 0; exit 7").out,
              StartsWith("crash: the program exited with status 7"));
  EXPECT_THAT(StressScript("exec >&- 2>&-; sleep 600", {"--timeout", "100ms"}).out,
              StartsWith("time-out"));
  EXPECT_THAT(StressScript("yes").out, ::testing::AllOf(StartsWith("runaway output"),
                                                        HasSubstr("catch-that-cow-failure-4.in")));
  EXPECT_THAT(RunProgram(Command({"remainder"}, {"echo 0; true"})),
              Fails(2, "cannot start echo 0; true"));
  EXPECT_THAT(RunProgram(Command({"remainder"}, {"python3 a.py"})), Fails(2, "there is no shell"));
  EXPECT_THAT(RunProgram(Command({"remainder"}, {"solutions/contestant.cc"})),
              Fails(2, "compile it"));
  EXPECT_THAT(
      RunProgram(Words{"env", "-C", BuildPath("tests")} + Command({"remainder"}, {"contestant"})),
      Fails(2, "write ./contestant"));
}

TEST_F(StressTest, TheTimeoutIsTheProgramsAndNotOurs) {
  EXPECT_THAT(RunProgram(Command({"sliding-tiles", "--format", "uva10181", "--timeout", "1us"},
                                 {"sleep", "600"}))
                  .out,
              StartsWith("time-out: the program ran for over 1us"));
}

TEST_F(StressTest, ASlowProgramStillMeetsTheLargestCases) {
  const std::string script =
      "sleep 0.3; read n k; [ $n$k = 100000100000 ] && echo 1 || echo $n $k | $0 poj3278";
  EXPECT_EQ(RunProgram(Command({"catch-that-cow", "--timeout", "1m"},
                               {"sh", "-c", script, BuildPath("tests/contestant")}))
                .status,
            1);
  EXPECT_EQ(Saved("catch-that-cow-failure-1.in"), "100000 100000\n");
}

TEST_F(StressTest, AProgramForOneCaseMayCrashOnSeveral) {
  const std::string script = "read case; read more && exit 1; echo $case | $0 poj3278; echo";
  EXPECT_EQ(RunProgram(Command({"catch-that-cow", "--count", "3"},
                               {"sh", "-c", script, BuildPath("tests/contestant")}))
                .status,
            0);
}

TEST_F(StressTest, WorksForAPluginThatSaysNothingOfRandomInstances) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("liar"));
  EXPECT_EQ(RunProgram(Command({"liar", "--plugin-dir", plugins.path()},
                               {"awk", "{ print ($1 > 12 ? 0 : int(($1 + 1) / 2)) }"}))
                .status,
            1);
  EXPECT_EQ(Saved("liar-failure-1.in"), "13\n");
}

TEST_F(StressTest, LeavesNoProcessBehindHoweverItEnds) {
  const std::string pids = folder_.path() / "pids";
  // The first leaves its process group, which only SIGKILL lets it get away with.
  for (const auto& [signal, starter] :
       {std::pair{0, "setsid"}, {SIGINT, "setsid"}, {SIGKILL, ""}}) {
    WriteFile(pids, "");
    const std::string script =
        std::string(starter) + " sh -c 'echo $$ >>$0; exec sleep 600' $0 & sleep 600";
    Process stress(Command({"catch-that-cow", "--timeout", signal == 0 ? "1s" : "10m"},
                           {"sh", "-c", script, pids}));
    ASSERT_TRUE(Eventually([&] { return ReadFile(pids).ends_with('\n'); }));
    if (signal != 0) stress.Signal(signal);
    EXPECT_EQ(stress.Wait().status, signal == 0 ? 1 : 128 + signal);
    const pid_t stray = std::stoi(ReadFile(pids));
    EXPECT_TRUE(Eventually([&] { return !IsRunning(stray); })) << signal;
  }
}

TEST_F(StressTest, LeavesNoProcessBehindIfKilledAsTheProgramStarts) {
  const Words stalled = {"env", "LD_PRELOAD=" + BuildPath("tests/libstalled_spawn.so").string(),
                         "ASAN_OPTIONS=verify_asan_link_order=0"};
  const std::string pid = folder_.path() / "pid";
  const Words program = {"sh", "-c", "echo $$ >$0; kill -9 $PPID; exec sleep 600", pid};
  ASSERT_EQ(RunProgram(stalled + Command({"catch-that-cow"}, program)).status, 128 + SIGKILL);
  EXPECT_TRUE(Eventually([&] { return !IsRunning(std::stoi(ReadFile(pid))); }));
}

}  // namespace
}  // namespace puzzled::testing
