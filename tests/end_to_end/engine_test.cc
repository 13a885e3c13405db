// explore and threads, through the real programs.

#include <nlohmann/json.hpp>
#include <random>

#include "absl/strings/str_cat.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using nlohmann::json;

json Json(const Words& arguments) {
  return json::parse(RunProgram(Puzzle(arguments + Words{"--json"})).out);
}

TEST(Explore, DrawsAHistogramAndNeedsNoGoal) {
  EXPECT_THAT(RunPuzzle({"explore", "knight-moves", "a1", "width=3", "height=2"}),
              Prints("distance  states\n"
                     "       0       1  " +
                     std::string(50, '#') +
                     "\n"
                     "       1       1  " +
                     std::string(50, '#') +
                     "\n"
                     "2 states; the farthest is:\n  c2\n"));
  EXPECT_EQ(Json({"explore", "prime-path", "1033"})["states"], 1061);
  EXPECT_EQ(Json({"explore", "water-jugs", "3", "5"})["states"], 16) << "it passes through goals";
}

TEST(Explore, GivesTheLayersThatItFinishedBeforeALimit) {
  const Finished finished =
      RunPuzzle({"explore", "catch-that-cow", "0", "--max-memory", "1M", "--json"});
  EXPECT_EQ(finished.status, 3);
  const json census = json::parse(finished.out);
  EXPECT_EQ(census["outcome"], "limit");
  EXPECT_EQ(census["layers"][3], 2);  // 3 and 4.
}

TEST(Explore, StreamsLayersAsTheyFinish) {
  Daemon daemon;
  v1::ExploreRequest request;
  request.set_solver("pocket-cube");
  int messages_with_layers = 0;
  EXPECT_TRUE(daemon.connection()
                  .Explore(request,
                           [&](const v1::ExploreResponse& response) {
                             messages_with_layers += response.layers().empty() ? 0 : 1;
                             return absl::OkStatus();
                           })
                  .ok());
  EXPECT_GE(messages_with_layers, 4);
}

class FourPegHanoiTest : public ::testing::TestWithParam<int> {};

TEST_P(FourPegHanoiTest, HasThePublishedDistances) {
  // OEIS A007664 and A382111, which part ways at 15 discs.
  constexpr std::array kShortest = {1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129};
  const int discs = GetParam();
  EXPECT_EQ(Json({"solve", "hanoi", std::to_string(discs)})["steps"], kShortest[discs - 1]);
  EXPECT_EQ(Json({"explore", "hanoi", std::to_string(discs)})["layers"].size() - 1,
            discs == 15 ? 130 : kShortest[discs - 1]);
}

INSTANTIATE_TEST_SUITE_P(Discs, FourPegHanoiTest, ::testing::Range(1, 16),
                         ::testing::PrintToStringParamName());

TEST(Threads, AReplayHasOneOutputAndOneFirstErrorAtAnyCount) {
  std::mt19937 random(14);
  std::string cases;
  for (int i = 0; i < 30'000; ++i) {
    absl::StrAppend(&cases, random() % 1000, " ", 2 + random() % 999, " ", 1 + random() % 1000,
                    "\n");
  }
  // The first needs about 4 MiB, which it has only alone; the second needs more than there is.
  const std::string large = "12345 999999937 3\n";
  const std::string too_large = "123456787 999002449 31608\n";
  const std::vector<std::pair<std::string, int>> files = {
      {cases + large + cases, 0},
      {cases + "1 1 1\n" + too_large + cases, 2},
      {cases + too_large + cases + "x\n", 3}};
  for (const auto& [file, status] : files) {
    const auto replay = [&](const char* threads) {
      return RunPuzzle({"replay", "remainder", "--max-memory", "6M", "--threads", threads}, file);
    };
    const Finished alone = replay("1");
    EXPECT_EQ(alone.status, status) << alone.err;
    for (const char* threads : {"2", "7"}) EXPECT_EQ(replay(threads), alone);
  }
}

TEST(Threads, ExplainingGoingOnAndJudgingHaveOneOutputAtAnyCount) {
  std::string cases;
  for (int n = 0; n < 3000; ++n) absl::StrAppend(&cases, n, " ", 2 + n % 97, " ", 1 + n % 89, "\n");
  const std::string answers = RunPuzzle({"replay", "remainder"}, cases).out;
  const TemporaryFolder folder;
  const std::string twice = folder.Write("twice.in", cases + cases);
  const std::string flawed =
      folder.Write("flawed.in", cases + "1 1 1\n123456787 999002449 31608\n" + cases);
  const std::vector<std::pair<Words, int>> commands = {
      {{"replay", "remainder", flawed, "--explain", "--keep-going"}, 2},
      {{"judge", "remainder", twice, folder.Write("right", answers + answers)}, 0},
      {{"judge", "remainder", twice, folder.Write("wrong", answers + "9\n" + answers)}, 1}};
  for (const auto& [command, status] : commands) {
    const Finished alone = RunPuzzle(command + Words{"--max-memory=6M", "--threads=1"});
    EXPECT_EQ(alone.status, status) << alone.err;
    EXPECT_EQ(RunPuzzle(command + Words{"--max-memory=6M", "--threads=3"}), alone);
  }
}

}  // namespace
}  // namespace puzzled::testing
