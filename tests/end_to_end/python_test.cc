// Rules in Python. tests/python/ has the longer puzzles, and the tests of the package's client.

#include <csignal>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/end_to_end/installed.h"

namespace puzzled::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;

constexpr char kCountdown[] = R"(import puzzled

@puzzled.plugin
class Countdown:
    """Count down"""

    example = "3"
    first: int = 5

    def start(self): return (self.first, 0)
    def is_goal(self, state): return state[0] == 0
    def moves(self, state):
        left, _ = state
        if left > 0: yield (left - 1, 0), "one"
)";

std::string Countdown(const std::string& part, const std::string& replacement) {
  EXPECT_THAT(kCountdown, HasSubstr(part));
  return absl::StrReplaceAll(kCountdown, {{part, replacement}});
}

// The countdown, with one more member on line 15.
std::string CountdownWith(const std::string& member) {
  return absl::StrCat(kCountdown, "    ", member, "\n");
}

class PythonRules : public ::testing::Test {
 protected:
  Finished Run(const std::string& command, const std::string& rules, const Words& rest = {}) const {
    return RunPuzzle(Words{command, folder_.Write("count.py", rules)} + rest);
  }

  TemporaryFolder folder_;
};

TEST_F(PythonRules, HaveEveryCommand) {
  const std::string water = "python/puzzles/water.py";
  const std::string level = "ABAB,BABA,";
  const auto out = [](const Words& command, const std::string& input = "") {
    const Finished finished = RunPuzzle(Words{"--sandbox"} + command, input);
    EXPECT_THAT(finished, Prints(finished.out));
    return finished.out;
  };
  EXPECT_THAT(out({"solve", water, level, "--count"}), HasSubstr("7 steps"));
  EXPECT_THAT(out({"hint", water, level, "--moves", "1>3"}), StartsWith("ABA,BABA,B: 6 steps"));
  EXPECT_THAT(out({"verify", water, "AAA,A", "--moves", "2>1", "--json"}), HasSubstr("\"solved\""));
  EXPECT_THAT(out({"analyze", water, level, "--json"}), HasSubstr("\"up_to_symmetry\""));
  EXPECT_THAT(out({"explore", water, level}), HasSubstr("up to symmetry"));
  EXPECT_THAT(out({"solve", water, level, "--show", "--json"}),
              AllOf(HasSubstr("Give each colour a tube."), HasSubstr("1193046")));
  EXPECT_THAT(out({"describe", water}),
              AllOf(HasSubstr("with commas between them"), HasSubstr("2..9"),
                    HasSubstr("symmetric, guided, pictures, randomize")));
  const std::string levels =
      out({"generate", water, "depth=4", "--steps=8", "--count=3", "--seed=1"});
  EXPECT_EQ(out({"replay", water}, levels), "8\n8\n8\n");
  EXPECT_THAT(out({"judge", water, folder_.Write("in", levels), "-"}, "8 8 8"),
              HasSubstr("3 cases"));
  EXPECT_THAT(RunPuzzle({"stress", water, "--out", folder_.path(), "--", "echo", "-5"}),
              ::testing::Field(&Finished::status, 1));
  EXPECT_THAT(RunPuzzle({"solve", water, "AAAAA"}), Fails(2, "puzzle: tubes: one is too full\n"));
  EXPECT_THAT(RunPuzzle({"solve", water, "A", "1"}), Fails(2, "depth: 1 is out of range"));
}

TEST_F(PythonRules, AGuessSteersABestEffort) {
  const Finished finished =
      RunPuzzle({"solve", "python/puzzles/water.py",
                 "FIHI,LIDL,ABHA,ACFD,EICH,ECJB,JBAL,CKJK,EFLD,GKGH,BKJG,FEDG,,", "--best-effort",
                 "--max-memory=4M", "--timeout=4s", "--json"});
  EXPECT_THAT(finished.out, HasSubstr("AAAA")) << finished;
}

TEST_F(PythonRules, KeepTheContractWithEachAbility) {
  for (const auto& [name, abilities] :
       {std::pair{"water", "symmetric, guided, pictures, randomize"},
        {"bridge", "costs, reverse-moves, lower-bound"},
        {"tiles", "permutes, reverse-moves"}}) {
    EXPECT_THAT(RunPuzzle({"plugin", "test", absl::StrCat("python/puzzles/", name, ".py")}).out,
                EndsWith(absl::StrCat("keeps the contract; abilities found: ", abilities, "\n")));
  }
  EXPECT_THAT(RunPuzzle({"solve", "python/puzzles/bridge.py", "1 2 5 10"}).out,
              EndsWith("5 steps, cost 17\n"));
  EXPECT_THAT(RunPuzzle({"solve", "python/puzzles/tiles.py", "867254301"}).out,
              EndsWith("31 steps\n"));
}

TEST_F(PythonRules, ABrokenLawIsFound) {
  const std::string file =
      folder_.Write("count.py", CountdownWith("def lower_bound(self, state): return 2 * state[0]"));
  EXPECT_THAT(RunPuzzle({"plugin", "test", file}).out, HasSubstr("breaks the law \"lower-bound\""));
}

TEST_F(PythonRules, EveryKindOfStateComesBackEqual) {
  for (const char* seed : {"1", "2", "3"}) {
    EXPECT_THAT(RunPuzzle({"explore", "python/puzzles/echo.py", seed}).out,
                HasSubstr("\n150 states"));
  }
}

TEST_F(PythonRules, TrueIsOneAsInADict) {
  const std::string rules = absl::StrReplaceAll(
      kCountdown, {{"is_goal(self, state): return state[0] == 0", "goal(self): return (0, 0)"},
                   {"(left - 1, 0)", "(left - 1, False)"}});
  EXPECT_THAT(Run("solve", rules, {"1"}), Prints("     (1, 0)\none  (0, 0)\n1 step\n"));
}

TEST_F(PythonRules, MovesFromASetComeInOneOrder) {
  const std::string file = folder_.Write(
      "count.py",
      Countdown(
          "if left > 0: yield (left - 1, 0), \"one\"",
          "for name, _ in {(str(n * left), None) for n in range(50)}: yield (left - 1, 0), name"));
  const Finished first = RunPuzzle({"solve", file, "9"});
  ASSERT_THAT(first.out, EndsWith("9 steps\n"));
  for (const char* seed : {"PYTHONHASHSEED=1", "PYTHONHASHSEED=random"}) {
    EXPECT_EQ(RunProgram(Words{"env", seed} + Puzzle({"solve", file, "9"})), first);
  }
}

struct Slip {
  std::string rules;
  int line;
  std::string words;
  std::string state = {};
};

TEST_F(PythonRules, AMistakeGetsATracebackWithItsLine) {
  const std::string move = "(left - 1, 0), \"one\"";
  const std::vector<Slip> mistakes = {
      {Countdown("left > 0:", "left > 0"), 14, "SyntaxError: "},
      {Countdown("import puzzled", "import puzzled, nothing"), 1, "No module named 'nothing'"},
      {Countdown("left > 0", "1 / (left - 3)"), 14, "ZeroDivisionError", "(3, 0)"},
      {Countdown("left > 0", "self.frist"), 14, "no attribute 'frist'", "(5, 0)"},
      {Countdown("left > 0", "exit(1)"), 14, "SystemExit: 1", "(5, 0)"},
      {Countdown("(self.first, 0)", "[self.first, 0]"), 10, "of the type list; use a tuple"},
      {Countdown(move, "(left, {0}), 'a'"), 14, "of the type set; use a frozenset", "(5, 0)"},
      {Countdown(move, "left - 1, 0"), 14, "(4, 0) looks like a state alone"},
      {Countdown(move, "left"), 14, "the next state and a name, but this one is 5", "(5, 0)"},
      {Countdown(move, "'one', (left - 1, 0)"), 14, "second item is its name"},
      {Countdown(move, move + ", 2"), 14, "only with @puzzled.plugin(costs=True)"},
      {Countdown("yield " + move, "pass"), 12, "moves must yield the moves"},
      {Countdown("is_goal", "is_gaol"), 11, "did you mean is_goal?"},
      {Countdown("is_goal", "done"), 4, "needs a method called is_goal"},
      {Countdown("example", "exmaple"), 7, "did you mean example?"},
      {Countdown("first: int", "first"), 7, "no field has a type"},
      {Countdown("return state[0] == 0", "state[0] == 0"), 11, "must return True or False"},
      {Countdown("state[0] == 0", "(n == 0 for n in state)"), 11, "must return True or False"},
      {CountdownWith("def goal(self): return frozenset([(0, 0)])"), 15, "write is_goal"},
      {CountdownWith("def prepare(self): int('x')"), 15, "ValueError: invalid literal"},
      {CountdownWith("def lowerBound(self, state): return 0"), 15, "did you mean lower_bound?"},
      {CountdownWith("def text(self, state): return 0"), 15, "text must return a str"},
      {CountdownWith("def lower_bound(self, state): pass"), 15, "must return a number", "(5, 0)"},
      {Countdown("first: int", "first: float"), 3, "its type must be int, str, bool or a list"},
      {Countdown("first: int", "start: int"), 3, "both a parameter and a method"},
      {Countdown(".plugin", ".plugin(cost=True)"), 3, "unexpected keyword argument 'cost'"},
      {Countdown(".plugin", ".plugin(permutes=True)"), 11, "with permutes, write goal"},
  };
  for (const Slip& mistake : mistakes) {
    const Finished finished = Run("solve", mistake.rules);
    EXPECT_THAT(finished.status, ::testing::AnyOf(2, 4));
    EXPECT_THAT(finished.err, AllOf(HasSubstr(absl::StrCat("count.py\", line ", mistake.line)),
                                    HasSubstr(absl::StrCat("count.py, line ", mistake.line, ": ")),
                                    HasSubstr(mistake.words), HasSubstr(mistake.state),
                                    Not(HasSubstr("::")), Not(HasSubstr("python/puzzled"))));
  }
}

TEST_F(PythonRules, ARefusalWithNoMessageIsNoLimit) {
  const std::string silent =
      CountdownWith("def prepare(self):\n        if self.first == 1: raise ValueError()");
  const Finished finished =
      Run("replay", silent, {folder_.Write("cases", "2\n1\n"), "--keep-going"});
  EXPECT_EQ(finished.out, "2\n?\n");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, Not(HasSubstr("limit")));
}

TEST_F(PythonRules, AHelperMayHaveAnyName) {
  const std::string rules = Countdown("return state[0] == 0", "return self.goals(state)") +
                            "    def goals(self, state): return state[0] == 0\n";
  EXPECT_THAT(Run("solve", rules).out, EndsWith("5 steps\n"));
}

TEST_F(PythonRules, AreHeldToTheLimits) {
  const std::string endless = Countdown("left, _ = state", "while True: pass");
  EXPECT_THAT(Run("solve", endless, {"--timeout", "200ms"}), Fails(3, "time"));
  Process stuck(Puzzle({"solve", folder_.path() / "count.py"}));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(stuck.err(), "while True"); }));
  EXPECT_THAT(stuck.err(), AllOf(HasSubstr("(5, 0)"), HasSubstr("line 13, in moves")));
  stuck.Signal(SIGKILL);
  const std::string hoarding = Countdown("left, _ = state", "left = [[n] for n in range(10**9)]");
  EXPECT_THAT(Run("solve", hoarding, {"--max-memory", "20M"}), Fails(3, "memory"));
}

TEST_F(PythonRules, AllThatTheyPrintReachesTheTerminal) {
  const std::string rules = Countdown("left > 0", "print('at', left) or 1 / (left - 1)");
  EXPECT_THAT(Run("solve", rules, {"2000"}).err,
              AllOf(StartsWith("count: at 2000\n"), HasSubstr("count: at 1\ncount: Traceback")));
}

TEST_F(PythonRules, ImportTheLibraryInTheSandboxButReadNoFile) {
  const std::string secret = folder_.Write("secret", "5");
  const std::string imports = "import puzzled, ctypes, dataclasses, decimal, json, random";
  const std::string file = folder_.Write("count.py", Countdown("import puzzled", imports));
  EXPECT_THAT(RunPuzzle({"--sandbox", "solve", file, "0"}), Prints("(0, 0)\n0 steps\n"));
  folder_.Write("count.py", Countdown("self.first", "int(open('" + secret + "').read())"));
  EXPECT_THAT(RunPuzzle({"--sandbox", "solve", file}),
              AllOf(Fails(4, "PermissionError"), Fails(4, "the sandbox refused it a file")));
}

TEST_F(PythonRules, AreReplacedInARunningDaemon) {
  folder_.Write("other.py", "raise SystemExit");
  Daemon daemon({"--plugin-dir", folder_.path()});
  const auto first_move = [&] {
    const absl::StatusOr<v1::SolveResponse> response = daemon.Solve(Request("count", {}));
    return response.ok() ? response->path(1).move() : "";
  };
  folder_.Write("count.puzzle.py", kCountdown);
  ASSERT_TRUE(Eventually([&] { return first_move() == "one"; }));
  folder_.Write("count.puzzle.py", Countdown("\"one\"", "\"uno\""));
  ASSERT_TRUE(Eventually([&] { return first_move() == "uno"; }));

  folder_.Write("count.puzzle.py", Countdown("left > 0", "1 / 0"));
  const Finished reloaded = RunProgram(daemon.Client({"plugin", "reload"}));
  EXPECT_THAT(reloaded.out,
              AllOf(HasSubstr("line 14: ZeroDivisionError"), Not(HasSubstr("other"))));
  EXPECT_THAT(daemon.err(), HasSubstr("Traceback"));
  EXPECT_EQ(first_move(), "uno");
  EXPECT_THAT(RunProgram(daemon.Client({"solve", "other"})), Fails(2, "other.puzzle.py"));
}

TEST_F(PythonRules, PluginNewWritesAWorkingPuzzle) {
  const std::string file = folder_.path() / "frog.py";
  EXPECT_THAT(RunPuzzle({"plugin", "new", file}).out, HasSubstr("puzzle solve " + file + " 10 7"));
  EXPECT_THAT(RunPuzzle({"solve", file, "10", "7"}).out, EndsWith("3 steps\n"));
  EXPECT_THAT(RunPuzzle({"plugin", "test", file}).out, HasSubstr("frog keeps the contract"));
  EXPECT_THAT(RunPuzzle({"plugin", "new", file}), Fails(2, "exists already"));
}

TEST(FileAsSolver, IsALibraryOrAScriptForAPrivateDaemon) {
  EXPECT_THAT(RunPuzzle({"replay", BundledPlugin("catch-that-cow")}, "5 17"), Prints("4\n"));
  EXPECT_THAT(RunPuzzle({"solve", "./nothing.py"}), Fails(2, "./nothing.py: "));
  EXPECT_THAT(RunPuzzle({"solve", "./Jugs.py"}), Fails(2, "lower-case"));
  EXPECT_THAT(RunPuzzle({"solve", "jugs/plugin.cc"}), Fails(2, "NAME.py or build/NAME.so"));
  EXPECT_THAT(RunPuzzle({"--server", "127.0.0.1:1", "solve", "python/puzzles/tiles.py"}),
              Fails(2, "copy it into its plugin folder"));
  EXPECT_THAT(RunPuzzle({"--server", "127.0.0.1:1", "replay", "samples/prime-path.in"}),
              Fails(2, "name a solver first"));
}

using PythonHost = InstalledTest;

TEST_F(PythonHost, WhereItWasNotBuiltAScriptIsRefusedForThatReason) {
  const Words solve = {puzzle_, "--sandbox", "solve", folder_.Write("count.py", kCountdown)};
  EXPECT_THAT(Succeed(solve), EndsWith("5 steps\n"));
  std::filesystem::remove(prefix_ + "/lib/puzzled/python-host.so");
  EXPECT_THAT(RunProgram(solve), Fails(2, "count.py was refused: this puzzled was built without"));
}

}  // namespace
}  // namespace puzzled::testing
