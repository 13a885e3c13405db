// With the tag Symmetric, a user sees only real states and moves.

#include <set>

#include "absl/strings/str_split.h"
#include "client/json.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

Finished RunOnTubes(const std::string& command, const Words& arguments) {
  const TemporaryFolder alone;
  alone.Write("tubes.so", ReadFile(TestPlugin("tubes")));
  return RunPuzzle(Words{"--plugin-dir", alone.path(), command, "tubes"} + arguments);
}

client::Json JsonFromTubes(const std::string& command, const Words& arguments) {
  return client::Json::parse(RunOnTubes(command, arguments + Words{"--json"}).out);
}

TEST(Symmetry, SolutionsAndMovesAreRealOnes) {
  EXPECT_THAT(RunOnTubes("solve", {"BA,,AB"}),
              Prints("     BA,,AB\n1>2  B,A,AB\n3>1  BB,A,A\n2>3  BB,,AA\n3 steps\n"));
  EXPECT_THAT(RunOnTubes("solve", {"BA,,AB", "--all"}),
              Prints("1>2 3>1 2>3\n1>2 3>1 3>2\n3>2 1>3 1>2\n3>2 1>3 2>1\n"));
  EXPECT_EQ(JsonFromTubes("solve", {"BA,,AB,", "--count"})["solutions"], "8");
  EXPECT_EQ(JsonFromTubes("verify", {"BA,,AB", "--moves", "3>2 1>3 2>1"})["verdict"], "solved");
  const client::Json hint = JsonFromTubes("hint", {"BA,,AB,", "--moves", "3>4"});
  EXPECT_EQ(hint["state"], "BA,,A,B");
  EXPECT_EQ(hint["moves"][0]["state"], "B,,AA,B");
}

TEST(Symmetry, CensusesSayThatTheyCountClasses) {
  const client::Json census = JsonFromTubes("explore", {"BA,,AB"});
  EXPECT_EQ(census["layers"], client::Json({1, 2, 2, 1}));
  EXPECT_EQ(census["farthest"], client::Json({"BB,,AA"}));
  EXPECT_EQ(census["up_to_symmetry"], true);
  EXPECT_THAT(RunOnTubes("explore", {"BA,,AB"}).out, HasSubstr("6 states up to symmetry"));
  const client::Json analysis = JsonFromTubes("analyze", {"BA,,AB"});
  EXPECT_EQ(analysis["states"], 6);
  EXPECT_EQ(analysis["farthest"]["state"], "BA,,AB");
  EXPECT_EQ(analysis["up_to_symmetry"], true);
}

TEST(Symmetry, HanoiCountsEveryStateUnlessItIsAsked) {
  EXPECT_THAT(RunPuzzle({"explore", "hanoi", "3"}).out, HasSubstr("\n64 states;"));
  EXPECT_THAT(RunPuzzle({"explore", "hanoi", "3", "spare=alike"}).out,
              HasSubstr("\n15 states up to symmetry;"));
}

TEST(Symmetry, NoTwoLevelsAreAlike) {
  for (const Words& filter : {Words{}, Words{"--steps", "2-4"}}) {
    const client::Json levels =
        JsonFromTubes("generate", Words{"depth=3", "--count", "99", "--seed", "1"} + filter);
    std::set<std::multiset<std::string>> classes;
    for (const client::Json& level : levels) {
      const Words tubes = absl::StrSplit(level["arguments"]["tubes"].get<std::string>(), ',');
      EXPECT_TRUE(classes.emplace(tubes.begin(), tubes.end()).second) << level;
    }
    EXPECT_GT(classes.size(), 4);
  }
}

TEST(Symmetry, TheContractSuiteNamesEachBreachOfTheLaw) {
  EXPECT_THAT(RunPuzzle({"plugin", "test", TestPlugin("tubes")}).out,
              HasSubstr("tubes keeps the contract; abilities found: symmetric"));
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"I", "but that one's is "}, {"G", " is a goal"}, {"M", " to states like "}};
  const TemporaryFolder folder;
  for (const auto& [lie, fault] : cases) {
    const Finished finished = RunPuzzle({"plugin", "test", WriteLiar(folder, "tubes", lie)});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, HasSubstr(R"(tubes breaks the law "symmetric": with )"));
    EXPECT_THAT(finished.out, HasSubstr(fault));
  }
}

TEST(BestOnly, GivesOneMoveForTheWorkOfASolve) {
  const Words level = {"CABA,BCAC,ABCB,,", "depth=4"};
  const client::Json solve = JsonFromTubes("solve", level);
  const client::Json hint = JsonFromTubes("hint", level + Words{"--best-only"});
  EXPECT_EQ(hint["remaining"], solve["steps"]);
  ASSERT_EQ(hint["moves"].size(), 1);
  EXPECT_EQ(hint["moves"][0]["move"], solve["path"][1]["move"]);
  EXPECT_EQ(hint["statistics"]["states_expanded"], solve["statistics"]["states_expanded"]);
}

TEST(BestOnly, HasNoMoveAtAGoalOrADeadEnd) {
  EXPECT_THAT(RunOnTubes("hint", {"AA,,BB", "--best-only"}), Prints("AA,,BB: solved\n"));
  const Finished stuck = RunOnTubes("hint", {"AB,,AB,C", "--best-only"});
  EXPECT_EQ(stuck.status, 1);
  EXPECT_EQ(std::ranges::count(stuck.out, '\n'), 1);
}

TEST(BestOnly, WorksByRpcWhereTheDistanceIsLookedUp) {
  Daemon daemon;
  v1::HintRequest request;
  request.set_solver("hanoi");
  request.mutable_arguments()->insert({{"discs", "20"}, {"pegs", "3"}});
  request.set_best_only(true);
  const v1::HintResponse hint = daemon.connection().Hint(request).value();
  ASSERT_EQ(hint.moves_size(), 1);
  EXPECT_EQ(hint.moves(0).move(), "AB");
  EXPECT_EQ(hint.moves(0).remaining().steps(), (1 << 20) - 2);
  EXPECT_TRUE(hint.has_statistics());
}

}  // namespace
}  // namespace puzzled::testing
