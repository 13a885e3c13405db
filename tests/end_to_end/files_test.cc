// Files as parameters, held values, and the formats of mazes, graphs and Sokoban.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using ::testing::EndsWith;

class FilesTest : public ::testing::Test {
 protected:
  TemporaryFolder folder_;
};

TEST_F(FilesTest, EveryCommandTakesAFileAsAParameter) {
  const Words edges = {"--file", "edges=" + folder_.Write("edges",
                                                          "\xEF\xBB\xBF"
                                                          "a b\r\nb c\r\nc d\r\n")};
  EXPECT_THAT(RunPuzzle(Words{"solve", "graph", "a", "c"} + edges), Prints("a\nb\nc\n2 steps\n"));
  EXPECT_THAT(RunPuzzle(Words{"hint", "graph", "a", "c"} + edges).out,
              StartsWith("a: 2 steps to go"));
  EXPECT_THAT(RunPuzzle(Words{"verify", "graph", "a", "c", "--moves=b,c"} + edges).out,
              HasSubstr("which is par"));
  EXPECT_THAT(RunPuzzle(Words{"explore", "graph", "a", "--json"} + edges).out,
              HasSubstr("[1,1,1,1]"));
  EXPECT_THAT(RunPuzzle(Words{"analyze", "graph", "a", "c", "--json"} + edges).out,
              HasSubstr("\"states\":4"));
  EXPECT_THAT(
      RunPuzzle(Words{"generate", "graph", "from=a", "--steps", "3", "--seed", "1"} + edges),
      Prints("a d\n"));
  EXPECT_THAT(RunPuzzle(Words{"replay", "graph", "--format", "lines"} + edges, "a d\nb c\n"),
              Prints("3\n1\n"));
  EXPECT_THAT(
      RunPuzzle(
          Words{"judge", "graph", "--format", "lines", "-", folder_.Write("out", "3\n")} + edges,
          "a d\n"),
      Prints("accepted: 1 case\n"));
  EXPECT_THAT(
      RunPuzzle({"solve", "sokoban", "--file", "level=-"}, "\xEF\xBB\xBF #####\n #@$.#\n #####\n")
          .out,
      EndsWith("1 step\n"));
}

TEST_F(FilesTest, SaysWhatIsWrongWithAFile) {
  const auto solve = [](const Words& rest) { return RunPuzzle(Words{"solve", "grid"} + rest); };
  const std::string map = folder_.Write("map", "S.E\n");
  EXPECT_THAT(solve({"--file", map}), Fails(2, "does not begin with a parameter and ="));
  EXPECT_THAT(solve({"--file", "mop=" + map}), Fails(2, "did you mean map?"));
  EXPECT_THAT(solve({"--file", "map=/nowhere"}), Fails(2, "/nowhere: No such file"));
  EXPECT_THAT(solve({"--file", "map=" + map, "map=SE"}), Fails(2, "map is given twice"));
  EXPECT_THAT(solve({"--file", "map=/dev/zero"}), Fails(2, "larger than 30 MiB"));
  EXPECT_THAT(solve({"map=@" + map}), Fails(2, "map: "));
  EXPECT_THAT(RunPuzzle({"replay", "grid", "--file", "map=-"}),
              Fails(2, "cannot be standard input"));
}

TEST_F(FilesTest, ADaemonTakesWhatContestsBringByDefault) {
  const Daemon daemon;
  std::string edges;
  for (int node = 0; node < 200'000; ++node) {
    absl::StrAppend(&edges, node / 2, " ", node / 2 + 1, " 1000000000\n");
  }
  const Words held = {"--file", "edges=" + folder_.Write("edges", edges)};
  EXPECT_THAT(RunProgram(daemon.Client(Words{"replay", "graph", "--format", "lines"} + held),
                         "0 100000\n5 7\n"),
              Prints("100000000000000\n2000000000\n"));
  const std::string map = folder_.Write("map", Repeated(std::string(1000, '.') + "\n", 1000));
  EXPECT_THAT(
      RunProgram(daemon.Client({"solve", "grid", "--file", "map=" + map, "1,1", "1000,1000"})).out,
      EndsWith("1998 steps\n"));
  const std::string huge = folder_.Write("huge", std::string(size_t{9} << 20, '.'));
  EXPECT_THAT(RunProgram(daemon.Client({"solve", "grid", "--file", "map=" + huge})),
              Fails(3, "--max-request-size 8 MiB"));
}

TEST_F(FilesTest, HoldsValuesForEveryCase) {
  EXPECT_THAT(RunPuzzle({"replay", "knight-moves", "--format", "nakanj", "--set", "blocked=b3,c2"},
                        "2 a1 h8 h8 g6"),
              Prints("-1\n1\n"));
  EXPECT_THAT(
      RunPuzzle({"replay", "catch-that-cow", "--format", "lines", "--set", "from=5"}, "17\n6\n"),
      Prints("4\n1\n"));
  EXPECT_THAT(RunPuzzle({"replay", "catch-that-cow", "--set", "from=5"}, "5 17\n6 17\n"),
              Fails(2, ":2: from: it is held for every case, but this case makes it \"6\"", "4\n"));
  EXPECT_THAT(RunPuzzle({"replay", "catch-that-cow", "--set", "walk=-1"}, "5 17\n"),
              Fails(2, "walk: -1 is out of range"));
}

TEST_F(FilesTest, AnswersTheJudgesSamples) {
  struct Sample {
    const char* format;
    const char* input;
    const char* output;
  };
  for (const auto& [format, input, output] : std::vector<Sample>{
           {"cses1193", "2 3/A#B/.../1 3/A#B", "YES/4/DRRU/NO/"},
           {"boj2178", "2 3/110/011", "4/"},
           {"boj2178", "2 3/1 1 0/0 1 1", "4/"},
           {"poj2251", "2 1 3/S#E//...//1 1 3/S#E//0 0 0", "Escaped in 4 minute(s)./Trapped!/"},
           {"boj1261", "3 3/011/111/110/4 2/0001/1000", "3/0/"},
           {"cses1667", "3 2/1 2/2 3/3 3/1 1/1 2/2 1", "3/1 2 3/IMPOSSIBLE/"},
           {"boj1916", "2/2/1 2 5/1 2 3/1 2", "3/"},
           {"boj1916", "200/2/1,100,500/100,200,300/1,200", "800/"}}) {
    EXPECT_THAT(RunPuzzle({"replay", format}, absl::StrReplaceAll(input, {{"/", "\n"}})),
                Prints(absl::StrReplaceAll(output, {{"/", "\n"}})))
        << input;
  }
  EXPECT_THAT(RunPuzzle({"replay", "boj2178"}, "3 2\n110\n011\n"),
              Fails(2, ":2: the row \"110\" has 3 cells, not 2"));
  EXPECT_THAT(RunPuzzle({"replay", "boj2178"}, "2 2\n12\n11\n"),
              Fails(2, "\"2\" at 1,2 is none of 01"));
  EXPECT_THAT(RunPuzzle({"replay", "grid"}, "99999 99999\n"), Fails(2, "too large"));
  EXPECT_THAT(RunPuzzle({"replay", "graph"}, "3 2\n1 2\n0 3\n"), Fails(2, ":3: the edge 0 3"));
  EXPECT_THAT(RunPuzzle({"replay", "graph"}, "3 99999999999\n"), Fails(2, "up to 16777216 edges"));
}

TEST_F(FilesTest, GivesAnObjectForEachLevelOfACollection) {
  const std::string collection = R"(Title: Three rooms
Author: nobody

; First

  ######
  #@ $.#
  ######
; no way
#####
#$@.#
#####

#####|#@$.#|#####
Author: nobody
Title: After it

; Open
#@$.
; the end
)";
  EXPECT_THAT(
      RunPuzzle({"replay", "sokoban", "--json", "--keep-going", "--set", "metric=pushes"},
                collection),
      Fails(2, ":19: level: its walls are open",
            R"({"line":6,"title":"First","outcome":"solved","steps":2,"cost":1,"moves":["r","R"]}
{"line":10,"title":"no way","outcome":"unsolvable"}
{"line":14,"title":"After it","outcome":"solved","steps":1,"cost":1,"moves":["R"]}
{"line":19,"title":"Open","outcome":"bad","error":"level: its walls are open: the player can walk out at row 1, column 2"}
)"));
  EXPECT_THAT(RunPuzzle({"replay", "sokoban"}, collection),
              Fails(2, ":19:", "rR\nunsolvable\nR\n"));
  EXPECT_THAT(RunPuzzle({"replay", "sokoban"}, "just words\n"), Fails(2, "no case was found"));
  EXPECT_THAT(
      RunPuzzle({"replay", "hanoi", "--json", "--keep-going", "--max-memory", "1M"}, "18\n").out,
      StartsWith(R"({"line":1,"outcome":"limit","limit":"memory","lower_bound":)"));
}

TEST_F(FilesTest, DrawsLevelsAndHints) {
  const std::string svg = folder_.path() / "picture.svg";
  EXPECT_THAT(RunPuzzle({"generate", "sokoban", "--seed", "1", "--steps", "9", "--count", "2",
                         "--show", "--svg", svg})
                  .out,
              ::testing::AllOf(HasSubstr("1: 9 steps"), HasSubstr("2: 9 steps"), HasSubstr("[@]")));
  EXPECT_THAT(ReadFile(svg), HasSubstr("sokoban: 2 levels"));
  EXPECT_THAT(RunPuzzle({"generate", "grid", "--seed", "1", "--show", "--json"}).out,
              HasSubstr("\"picture\":{\"width\""));
  EXPECT_THAT(RunPuzzle({"hint", "word-ladder", "cold", "warm", "--svg", svg}).out,
              StartsWith("cold: 4 steps to go"));
  EXPECT_THAT(ReadFile(svg), HasSubstr("cold warm: 4 steps to go"));
}

}  // namespace
}  // namespace puzzled::testing
