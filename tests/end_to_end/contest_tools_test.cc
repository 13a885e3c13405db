// The checkers and `stress` blame a program just where a real judge would.

#include <set>

#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using namespace std::string_literals;

class ContestToolsTest : public ::testing::Test {
 protected:
  Finished Testlib(const std::string& output, const Words& more = {}) const {
    return RunPuzzle(Words{"judge", "catch-that-cow", "--checker", "testlib", input_,
                           folder_.Write("out", output), answers_} +
                     more);
  }

  Finished Stress(const Words& options, const Words& program) const {
    return RunPuzzle(Words{"stress", "--seed", "1", "--out", folder_.path(), "--timeout", "1m"} +
                     options + Words{"--"} + program);
  }

  TemporaryFolder folder_;
  const std::string input_ = folder_.Write("in", "5 17\n");
  const std::string answers_ = folder_.Write("ans", "4\n");
  const std::string report_ = folder_.path() / "report";
};

TEST_F(ContestToolsTest, ComparesAProgramsBytesAndNamesTheStrayOne) {
  for (const auto& [output, byte] : {std::pair{"4\0"s, "0x00"},
                                     {"４\n"s, "0xef"},
                                     {"4\n\x1A"s, "0x1a"},
                                     {"4\xC2\xA0"s, "0xc2"}}) {
    EXPECT_THAT(Testlib(output), Fails(2, byte));
    EXPECT_EQ(RunPuzzle({"judge", "catch-that-cow", "--checker", "icpc", input_, answers_,
                         folder_.path()},
                        output)
                  .status,
              43);
    EXPECT_THAT(ReadFile(folder_.path() / "judgemessage.txt"), HasSubstr(byte));
    EXPECT_THAT(RunPuzzle({"judge", "catch-that-cow", input_, "-"}, output).out, HasSubstr(byte));
  }
  EXPECT_THAT(Stress({"catch-that-cow"}, {"printf", "0\\0"}).out, HasSubstr("the byte 0x00"));
  EXPECT_EQ(Testlib("\xEF\xBB\xBF"
                    "4\r\n")
                .status,
            0);

  const std::string from_powershell =
      "\xFF\xFE"
      "4\0\r\0\n\0"s;
  EXPECT_EQ(Testlib(from_powershell).status, 2);
  EXPECT_THAT(RunPuzzle({"judge", "catch-that-cow", input_, "-"}, from_powershell),
              Fails(0, "read as UTF-16LE", "accepted: 1 case\n"));
}

TEST_F(ContestToolsTest, TakesTestlibsArgumentsAndLeavesNoOldVerdict) {
  EXPECT_EQ(Testlib("5\n", {report_, "-appes", "--testset", "tests", "--group", "1"}).status, 1);
  EXPECT_THAT(ReadFile(report_),
              HasSubstr("<result outcome = \"wrong-answer\">wrong answer on case 1"));
  EXPECT_EQ(Testlib("<b>\n", {report_, "-APPES"}).status, 2);
  EXPECT_THAT(ReadFile(report_), Not(HasSubstr("<b>")));
  for (const Words& fault : {Words{"--format", "none"}, Words{"--no-such-flag", "1"},
                             Words{"--server", "unix:/nowhere"}}) {
    EXPECT_EQ(Testlib("4\n", {report_}).status, 0);
    EXPECT_EQ(Testlib("4\n", Words{report_} + fault).status, 3);
    EXPECT_THAT(ReadFile(report_), StartsWith("failed: ")) << fault[0];
  }
  EXPECT_EQ(ReadFile(answers_), "4\n");
}

TEST_F(ContestToolsTest, BlamesAWrongCountAndNotThePathAfterIt) {
  const auto why = [&](const std::string& problem, const std::string& input,
                       const std::string& output) {
    return RunPuzzle({"judge", problem, folder_.Write("case", input), "-"}, output).out;
  };
  EXPECT_THAT(why("boj13913", "5 17", "3\n5 10 9 18 17\n"),
              HasSubstr("the path is right, but the count before it should be 4, not 3"));
  EXPECT_THAT(why("boj13913", "5 17", "5\n5 4 8 16 17\n"), HasSubstr("should be 4, not 5"));
  EXPECT_THAT(why("poj3414", "3 5 2", "3\nFILL(2)\nPOUR(2,1)\n"), HasSubstr("should be 2, not 3"));
  EXPECT_THAT(why("cses1667", "3 2 1 2 2 3", "2\n1 2 3\n"), HasSubstr("should be 3, not 2"));
  EXPECT_THAT(why("boj13913", "5 17", "4\n5 4 9 16 17\n"), HasSubstr("is no move"));
  EXPECT_THAT(why("boj13913", "5 17", "6\n5 4 8 16 17 18 17\n"), HasSubstr("4 are enough"));
}

TEST_F(ContestToolsTest, GivesItsVerdictInJson) {
  const Words judge = {"judge", "catch-that-cow", input_, "-", "--json"};
  EXPECT_THAT(RunPuzzle(judge, "4\n"), Prints(R"({"verdict":"accepted","cases":1})"
                                              "\n"));
  EXPECT_THAT(
      RunPuzzle(judge, "5\n").out,
      StartsWith(
          R"({"verdict":"wrong","cases":1,"case":1,"line":1,"input":"5 17","expected":"4",)"));
}

TEST_F(ContestToolsTest, StressPassesProgramsThatAJudgeWouldPass) {
  const std::string contestant = BuildPath("tests/contestant");
  const Words few = {"catch-that-cow", "--count", "5"};
  EXPECT_THAT(Stress(few, {"sh", "-c", "tail -n 1 | " + contestant + " poj3278"}).out,
              StartsWith("passed"));
  EXPECT_THAT(
      Stress(few, {"sh", "-c", "test $(ulimit -s) -ge 262144 && " + contestant + " poj3278"}).out,
      StartsWith("passed"));
  EXPECT_THAT(Stress({"sliding-tiles", "--count", "1"}, {contestant, "poj1077"}).out,
              StartsWith("passed 16 boundary cases, 1 random case"));
}

TEST_F(ContestToolsTest, StressesEveryNewSolver) {
  const std::string words = "words=" + folder_.Write("words", "cat cot cog dog emu\n");
  for (const Words& problem : {Words{"cses1193"},
                               {"boj2178"},
                               {"poj2251"},
                               {"boj1261"},
                               {"cses1667"},
                               {"boj1916"},
                               {"sokoban", "--set", "metric=pushes"},
                               {"word-ladder", "--file", words}}) {
    EXPECT_THAT(Stress(problem + Words{"--count", "2"}, Puzzle(Words{"replay"} + problem)).out,
                StartsWith("passed"))
        << problem[0];
  }
  EXPECT_THAT(Stress({"cses1193"}, {"echo", "NO"}).out,
              ::testing::ContainsRegex("input:\n  (1 2\n  (AB|BA)|2 1\n  [AB]\n  [AB])\n"));
}

TEST_F(ContestToolsTest, TestDataHasTheCornersAndNoCaseTwice) {
  ASSERT_EQ(
      RunPuzzle({"generate", "catch-that-cow", "--out", folder_.path() / "data", "--seed", "1"})
          .status,
      0);
  std::multiset<std::string> cases;
  for (const auto& file : std::filesystem::directory_iterator(folder_.path() / "data")) {
    if (file.path().extension() == ".in") cases.insert(ReadFile(file.path()));
  }
  EXPECT_EQ(cases.size(), 30);
  for (const std::string& text : cases) EXPECT_EQ(cases.count(text), 1) << text;
  for (const char* corner : {"0 0\n", "0 100000\n", "100000 0\n", "100000 100000\n"}) {
    EXPECT_TRUE(cases.contains(corner)) << corner;
  }
}

}  // namespace
}  // namespace puzzled::testing
