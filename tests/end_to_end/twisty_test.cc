// Twisty puzzles with every command, and the spheres that grow as their searches need them.

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using ::testing::EndsWith;

constexpr char kThirteenMoves[] = "R U2 F' L D2 B R' U F2 D' L2 B' U";

TEST(TwistyCommands, ReadADefinitionAndAPositionFromFiles) {
  const TemporaryFolder folder;
  const Words definition = {
      "--file", "definition=" + folder.Write("row.tws",
                                             "\xEF\xBB\xBFSet ROW 3 2\r\nSolved\r\nEnd\r\n"
                                             "Move A\r\nROW\r\n2 1 3\r\n1 0 0\r\nEnd\r\n"
                                             "Move B\r\nROW\r\n1 3 2\r\nEnd\r\n")};
  EXPECT_THAT(RunPuzzle(Words{"solve", "twisty", "A B"} + definition),
              Prints("    2,3,1+1\nB   2,1+1,3\nA'  1,2,3\n2 steps\n"));
  EXPECT_THAT(RunPuzzle(Words{"solve", "twisty", "--file", "scramble=-"} + definition,
                        "Scramble swapped\nROW\n1 3 2\nEnd\n")
                  .out,
              EndsWith("\n1 step\n"));
  EXPECT_THAT(
      RunPuzzle(Words{"replay", "twisty"} + definition, "A\nA2 B // two\n\"[A, B]\" only=B\n"),
      Prints("1\n2\n-1\n"));
}

TEST(TwistyCommands, CountListHintAndVerify) {
  const Words checkerboard = {"twisty", "3x3x3", "R2 L2 U2 D2 F2 B2"};
  // The three axes in any order, and the two faces of each in either order.
  EXPECT_THAT(RunPuzzle(Words{"solve", "--count", "--json"} + checkerboard).out,
              HasSubstr(R"("solutions":"48")"));
  EXPECT_THAT(RunPuzzle({"solve", "--all", "twisty", "3x3x3", "R L U"}).out,
              StartsWith("U' R' L'\nU' L' R'\n"));
  const nlohmann::json hint =
      nlohmann::json::parse(RunPuzzle({"hint", "--json", "twisty", "3x3x3", "F R U"}).out);
  EXPECT_EQ(hint["moves"][0]["move"], "U'");
  EXPECT_EQ(hint["moves"][17]["remaining"], 4);
  EXPECT_THAT(RunPuzzle({"verify", "twisty", "skewb", "R U", "--moves", "U U R'"}).out,
              StartsWith("solved in 3 moves, 1 over the par of 2"));
}

TEST(TwistyCommands, GenerateScramblesOfAGivenLength) {
  for (const std::string name : {"3x3x3", "skewb", "pyraminx"}) {
    const Words puzzle = {"twisty", "--set", "definition=" + name};
    const Finished levels =
        RunPuzzle(Words{"generate", "--steps", "9", "--count", "2", "--seed", "1"} + puzzle);
    EXPECT_THAT(RunPuzzle(Words{"replay"} + puzzle, levels.out), Prints("9\n9\n")) << levels;
  }
}

TEST(TwistyCommands, MakeABestEffortOnAnyCube) {
  const std::string scramble = Repeated(absl::StrCat(kThirteenMoves, " F "), 3);
  const Finished effort =
      RunPuzzle({"solve", "twisty", "3x3x3", scramble, "--best-effort", "--timeout=3s", "--json"});
  const nlohmann::json result = nlohmann::json::parse(effort.out);
  EXPECT_EQ(result["outcome"], "limit");
  EXPECT_EQ(result["best"]["path"].back()["state"],
            "UUUUUUUUU,RRRRRRRRR,FFFFFFFFF,DDDDDDDDD,LLLLLLLLL,BBBBBBBBB");
}

TEST(TwistyCommands, OfferTheScrambleBackwardsFirst) {
  const std::string scramble = Repeated("R U F' BL2 D L' ", 5);
  const Finished effort =
      RunPuzzle({"solve", "twisty", "megaminx", scramble, "--best-effort", "--timeout=2s"});
  EXPECT_THAT(effort.err, StartsWith("puzzle: found a solution of 30 steps"));
}

TEST(TwistyTables, GrowOnlyAsNeededAndNeverChangeThePath) {
  const TemporaryFolder cache;
  const auto solve = [&](const Words& more) {
    return RunProgram(Words{"env", "XDG_CACHE_HOME=" + cache.path().string()} +
                      Puzzle(Words{"solve", "twisty", "3x3x3"} + more));
  };
  const auto count_tables = [&] {
    return std::distance(std::filesystem::directory_iterator(cache.path() / "puzzled"), {});
  };
  EXPECT_THAT(solve({"R U2 F' L D2 B R' U F2"}).out, EndsWith("\n9 steps\n"));
  const Finished cramped = solve({kThirteenMoves, "--max-table-memory", "512K", "--threads", "1"});
  EXPECT_THAT(cramped.out, EndsWith("\n13 steps\n"));
  EXPECT_TRUE(std::filesystem::is_empty(cache.path()));

  EXPECT_EQ(solve({kThirteenMoves, "--max-table-memory", "1M"}), cramped);
  EXPECT_EQ(count_tables(), 1);
  EXPECT_EQ(solve({kThirteenMoves, "--threads", "2"}), cramped);
  EXPECT_EQ(count_tables(), 2);
  // The same moves, written otherwise and held another way up, have the same tables.
  EXPECT_THAT(solve({absl::StrCat("x ", kThirteenMoves), "only=U,R,F,D,L,B"}).out,
              EndsWith("\n13 steps\n"));
  EXPECT_EQ(count_tables(), 2);
}

TEST(TwistyTables, ReportHowTheirBuildIsGettingOn) {
  const TemporaryFolder cache;
  Daemon daemon({}, {"XDG_CACHE_HOME=" + cache.path().string()});
  const v1::SolveRequest request =
      Request("twisty", {{"scramble", Repeated(absl::StrCat(kThirteenMoves, " F "), 3)}});
  v1::Progress progress;
  const absl::Status stopped = daemon.connection().Solve(request, [&](v1::SolveResponse& response) {
    progress = response.progress();
    return progress.table().states() > 0 ? absl::AbortedError("seen") : absl::OkStatus();
  });
  EXPECT_EQ(stopped, absl::AbortedError("seen"));
  EXPECT_GE(progress.table().depth(), 7);
  EXPECT_LE(progress.table().states(), progress.table().max_states());
  EXPECT_GT(progress.lower_bound(), progress.table().depth());
}

}  // namespace
}  // namespace puzzled::testing
