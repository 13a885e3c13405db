// From an idea to a served puzzle.

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/end_to_end/installed.h"

namespace puzzled::testing {
namespace {

namespace fs = std::filesystem;

Finished TestFile(const std::string& file) { return RunPuzzle({"plugin", "test", file}); }

TEST(ContractSuite, PassesEveryBundledPlugin) {
  int plugins = 0;
  for (const auto& entry : fs::directory_iterator(BundledPlugin("").parent_path())) {
    const Finished finished = TestFile(entry.path());
    EXPECT_EQ(finished.status, 0) << finished;
    EXPECT_THAT(finished.out, ::testing::ContainsRegex("ok +strategies"));
    ++plugins;
  }
  EXPECT_GE(plugins, 9);
}

TEST(ContractSuite, PassesAPluginWithoutTheSdkAndSaysWhatItSkipped) {
  const Finished finished = TestFile(TestPlugin("countdown"));
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, HasSubstr("skipped"));
}

TEST(ContractSuite, NamesTheBrokenLawWithASmallCase) {
  EXPECT_EQ(TestFile(TestPlugin("liar")).status, 0);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"B", R"("lower-bound": with from=2, the bound at "2" is 2, but a goal is 1 step away)"},
      {"R", R"("ranks": with from=5, "5" has rank 4, and so has "4")"},
      {"S", R"("shortcut": with from=5, Shortcut at "5" is 4, but a goal is 3 steps away)"},
      {"N", R"("names": with from=7, two moves from "7" are called "one")"},
      {"M", R"("reverse-moves": with from=5, the move two from "5" to "3" has no reverse)"},
      {"F", R"("formats": with from=1, plain writes "1\x0a" and reads it as "0\x0a")"},
  };
  const TemporaryFolder folder;
  for (const auto& [lie, fault] : cases) {
    const Finished finished = TestFile(WriteLiar(folder, "liar", lie));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, HasSubstr("liar breaks the law " + fault + "\n"));
  }
}

// The plugin `cheat`, made to break one law.
std::string WriteCheat(const TemporaryFolder& folder, const std::string& law,
                       const std::string& pace = "fast") {
  const std::string blank = "the-lie-is-" + std::string(law.size(), '?');
  return folder.Write(
      "cheat.so", absl::StrReplaceAll(
                      ReadFile(TestPlugin("cheat")),
                      {{blank, "the-lie-is-" + law}, {"the-pace-is-fast", "the-pace-is-" + pace}}));
}

TEST(ContractSuite, CatchesTheBreachOfEveryLawAwayFromTheStart) {
  const Finished honest = TestFile(TestPlugin("cheat"));
  EXPECT_THAT(honest.out, HasSubstr("cheat keeps the contract"));
  const TemporaryFolder folder;
  int laws = 0;
  for (const absl::string_view line : absl::StrSplit(honest.out, '\n')) {
    if (!absl::EndsWith(line, " instances)") && !absl::EndsWith(line, " instance)")) continue;
    const std::vector<std::string> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
    const Finished finished = TestFile(WriteCheat(folder, words[1]));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, HasSubstr("cheat breaks the law \"" + words[1] + "\""));
    ++laws;
  }
  EXPECT_EQ(laws, 18);
}

TEST(ContractSuite, CatchesMovesThatLookAtLabelsWhichTheTagDoesNotList) {
  const Finished finished = TestFile(TestPlugin("bender"));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr(R"(bender breaks the law "permutes": with )"));
  EXPECT_THAT(finished.out, HasSubstr(R"(" depend on labels that the tag does not list)"));
}

TEST(ContractSuite, TriesSlowRulesAsFarAsFastOnes) {
  const TemporaryFolder folder;
  const Finished fast = TestFile(WriteCheat(folder, "more-moves"));
  EXPECT_THAT(fast.out, HasSubstr(R"(from "7" finds 4 steps, but wait leads to "0")"));
  EXPECT_EQ(TestFile(WriteCheat(folder, "more-moves", "slow")), fast);
}

TEST(ContractSuite, SaysWhichLawsItSkipped) {
  const TemporaryFolder folder;
  const Finished finished = TestFile(WriteCheat(folder, "none-but-far"));
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_THAT(finished.out, ::testing::ContainsRegex("skipped +strategies"));
  EXPECT_THAT(finished.out, HasSubstr("cheat keeps the laws that were tried; skipped: strategies"));
}

TEST(Verify, SaysSoIfABrokenLawLetsAPlayerBeatPar) {
  const TemporaryFolder folder;
  WriteCheat(folder, "more-moves");
  const Words verify = {"--plugin-dir", folder.path(), "verify",
                        "cheat",        "21",          "--moves=" + Repeated("two ", 7) + "wait"};
  EXPECT_THAT(RunPuzzle(verify).out,
              StartsWith("solved in 8 moves, 3 under the par of 11, so the plugin breaks a law"));
  EXPECT_THAT(RunPuzzle(verify + Words{"--json"}).out, HasSubstr(R"("over_par":-3)"));
}

TEST(ContractSuite, TriesRandomInstancesToo) {
  EXPECT_THAT(TestFile(TestPlugin("gambler")).out,
              HasSubstr(R"(from=777 word=Word, the bound at "777" is 778)"));
}

TEST(ContractSuite, FailsAPluginThatDoesNotLoad) {
  const Finished finished = TestFile(TestPlugin("crashes"));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("SIGABRT while loading"));
  EXPECT_THAT(TestFile("missing.so"), Fails(2, "missing.so: No such file"));
}

TEST(Generate, KeepsAHeldParameterAndWritesThePreparedInstance) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("gambler"));
  EXPECT_THAT(
      RunPuzzle({"--plugin-dir", folder.path(), "generate", "gambler", "from=9", "--seed", "1"}),
      Prints("9\n"));
  EXPECT_THAT(RunPuzzle({"--plugin-dir", folder.path(), "generate", "gambler", "from=9", "--seed",
                         "1", "--format", "prepared"}),
              Prints("9 18 word\n"));
}

TEST(NewPlugin, OverwritesNothingAndNeedsAGoodName) {
  const TemporaryFolder folder;
  const std::string mine = folder.Write("maze/plugin.cc", "mine");
  EXPECT_THAT(RunPuzzle({"plugin", "new", folder.path() / "maze"}), Fails(2, "exists already"));
  EXPECT_EQ(ReadFile(mine), "mine");
  EXPECT_THAT(RunPuzzle({"plugin", "new", folder.path() / "My Maze"}), Fails(2, "lower-case"));
}

class Installation : public InstalledTest {
 protected:
  std::string Start(const std::string& name) {
    const std::string project = folder_.path() / name;
    Succeed({puzzle_, "plugin", "new", project});
    Succeed({"cmake", "-S", project, "-B", project + "/build"});
    return project;
  }
};

TEST_F(Installation, HasEverythingAndRunsAwayFromTheCheckout) {
  EXPECT_THAT(RunProgram({"env", "-C", "/", puzzle_, "replay", "prime-path"},
                         ReadFile("samples/prime-path.in")),
              Prints("6\n7\n0\n"));
  for (const char* file :
       {"share/puzzled/proto/puzzled/v1/solver.proto", "share/bash-completion/completions/puzzle",
        "lib/systemd/system/puzzled.service", "share/doc/puzzled/daemon/deploy/haproxy.cfg"}) {
    EXPECT_TRUE(fs::exists(prefix_ + "/" + file)) << file;
  }
  EXPECT_THAT(ReadFile(prefix_ + "/share/man/man1/puzzle.1"),
              HasSubstr(".SS puzzle plugin reload\n"));
  EXPECT_THAT(ReadFile(prefix_ + "/share/man/man8/puzzled.8"), HasSubstr("\\-\\-max\\-calls"));
}

TEST_F(Installation, ANewPuzzleWorksAsItIsWritten) {
  const std::string project = Start("all");  // A name that CMake keeps for a target of its own.
  Succeed({"cmake", "--build", project + "/build"});
  Succeed({puzzle_, "plugin", "test", project + "/build/all.so"});
  EXPECT_THAT(Succeed({puzzle_, "--plugin-dir", project + "/build", "solve", "all", "10", "7"}),
              ::testing::EndsWith("3 steps\n"));
}

TEST_F(Installation, APuzzleMayUseAbseilsContainers) {
  const std::string project = Start("frog");
  WriteFile(project + "/plugin.cc", ReadFile(project + "/plugin.cc") + R"(
      #include "absl/container/btree_map.h"
      #include "absl/container/flat_hash_map.h"
      #include "absl/container/flat_hash_set.h"
      #include "absl/container/node_hash_map.h"
      absl::flat_hash_set<std::string> words = {"pond"};
      absl::flat_hash_map<int, std::string> names = {{1, "one"}};
      absl::node_hash_map<int, int> nodes = {{1, 2}};
      absl::btree_map<int, int> sorted = {{1, 2}};
  )");
  Succeed({"cmake", "--build", project + "/build"});
  Succeed({puzzle_, "--plugin-dir", project + "/build", "solve", "frog", "10", "7"});
}

TEST_F(Installation, ANearMissIsACompileErrorInPlainWords) {
  const std::string project = Start("frog");
  WriteFile(project + "/plugin.cc",
            absl::StrReplaceAll(
                ReadFile(project + "/plugin.cc"),
                {{"  State Start()", "  int LowerBound(State) { return 0; }\n  State Start()"},
                 {"PUZZLED_PLUGIN(Rules)", R"(struct Plain {
                   static constexpr char kName[] = "plain";
                   static constexpr char kSummary[] = "";
                   static void Case(auto&, Rules&) {}
                   static void Print(puzzled::Output&, const Rules&, const puzzled::Answer&) {}
                   void Randomize(puzzled::Dice&, Rules&) {}
                 };
                 PUZZLED_PLUGIN(Rules, Plain))"}}));
  const Finished build = RunProgram({"cmake", "--build", project + "/build"});
  EXPECT_NE(build.status, 0);
  EXPECT_THAT(build.out + build.err, HasSubstr("write `Steps LowerBound(State) const`"));
  EXPECT_THAT(build.out + build.err, HasSubstr("write `static void Randomize(Dice&, Puzzle&)`"));
}

TEST_F(Installation, ACostWithoutItsTagIsACompileErrorInPlainWords) {
  const std::string project = Start("toll");
  WriteFile(project + "/plugin.cc",
            absl::StrReplaceAll(ReadFile("plugins/toll.cc"), {{"Route, puzzled::Costs", "Route"}}));
  const Finished build = RunProgram({"cmake", "--build", project + "/build"});
  EXPECT_NE(build.status, 0);
  EXPECT_THAT(build.out + build.err, HasSubstr("a move has a Cost, so add the tag"));
}

}  // namespace
}  // namespace puzzled::testing
