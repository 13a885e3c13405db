// Packs of levels, and what else the page asks of a solver: walks, and levels like the player's.

#include <map>

#include "absl/strings/str_join.h"
#include "client/json.h"
#include "common/status_macros.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Values = std::map<std::string, std::string>;

absl::StatusOr<v1::ListCasesResponse> List(Daemon& daemon, const std::string& solver,
                                           const std::string& file,
                                           const std::string& format = "") {
  v1::ListCasesRequest request;
  request.set_solver(solver);
  request.set_input(file);
  request.set_format(format);
  v1::ListCasesResponse all;
  RETURN_IF_ERROR(daemon.connection().ListCases(request, [&](const v1::ListCasesResponse& part) {
    all.MergeFrom(part);
    return absl::OkStatus();
  }));
  return all;
}

Values ValuesOf(const auto& message) {
  return {message.arguments().begin(), message.arguments().end()};
}

TEST(ListCases, GivesTitlesAndGoesOnPastABadLevel) {
  Daemon daemon;
  const v1::ListCasesResponse listed =
      List(daemon, "sokoban",
           "; by Ren\xe9\r\n\r\n#####\r\n#@$.#\r\n#####\r\nTitle: Caf\xe9\r\n\r\n"
           "#####\n#@$$#\n#####\nTitle: Bad\n\n######\n#@ $.#\n######\nTitle: Last\n")
          .value();
  EXPECT_EQ(listed.result().format(), "xsb");
  ASSERT_EQ(listed.cases_size(), 3);
  EXPECT_EQ(listed.cases(0).title(), "Café");
  EXPECT_EQ(ValuesOf(listed.cases(0)), (Values{{"level", "#####|#@$.#|#####"}}));
  EXPECT_THAT(listed.cases(1).error(), HasSubstr("a goal for each box"));
  EXPECT_EQ(listed.cases(2).line(), 13);
}

TEST(ListCases, ReadsBackWhatGenerateWritesInEveryFormat) {
  Daemon daemon;
  const v1::ListSolversResponse all = daemon.connection().ListSolvers().value();
  for (const v1::Solver& solver : all.solvers()) {
    for (const v1::Format& format : solver.formats()) {
      SCOPED_TRACE(solver.name() + " " + format.name());
      const Words generate = {"generate", solver.name(), "--count=2",
                              "--seed=1", "--format",    format.name()};
      const std::string file = RunProgram(daemon.Client(generate)).out;
      const auto levels =
          client::Json::parse(RunProgram(daemon.Client(generate + Words{"--json"})).out);
      const v1::ListCasesResponse listed = List(daemon, solver.name(), file, format.name()).value();
      ASSERT_EQ(listed.cases_size(), levels.size());
      for (int index = 0; index < listed.cases_size(); ++index) {
        const v1::SolveRequest request = Request(solver.name(), ValuesOf(listed.cases(index)));
        EXPECT_EQ(daemon.Solve(request).value().result().steps(), levels[index]["steps"]);
      }
    }
  }
}

TEST(ListCases, FindsTheFormatOrSaysWhyItCannot) {
  Daemon daemon;
  EXPECT_EQ(List(daemon, "knight-moves", "1\n8\n0 0\n7 0\n").value().result().format(), "poj1915");
  EXPECT_EQ(List(daemon, "knight-moves", "a1 c2 width=9\n").value().result().format(), "lines");
  EXPECT_THAT(List(daemon, "catch-that-cow", "5 17 3 2\n"),
              IsError(absl::StatusCode::kInvalidArgument, "other cases as poj3278 than as lines"));
  EXPECT_EQ(List(daemon, "catch-that-cow", "5 17 3 2\n", "lines").value().cases_size(), 1);
  EXPECT_THAT(List(daemon, "hanoi", ""), IsError(absl::StatusCode::kInvalidArgument, "no case"));
  EXPECT_THAT(List(daemon, "hanoi", "\nmany\n"),
              IsError(absl::StatusCode::kInvalidArgument, "line 2: discs"));
  EXPECT_EQ(List(daemon, "hanoi", Repeated("20\n", 100'000)).value().cases_size(), 100'000);
  EXPECT_THAT(List(daemon, "hanoi", Repeated("20\n", 100'001)),
              IsError(absl::StatusCode::kInvalidArgument, "over 100000 cases"));
}

TEST(Play, RefusesAPackThatItCannotRead) {
  EXPECT_THAT(RunPuzzle({"play", "catch-that-cow", "--levels", "-"}, "5 17 3 2\n"),
              Fails(2, "say which it is with --format"));
  EXPECT_THAT(RunPuzzle({"play", "sokoban", "--levels", "none.sok"}), Fails(2, "none.sok"));
}

std::string StepsOfRisingPack(const std::string& steps, const std::string& count) {
  const Finished pack = RunPuzzle(
      {"generate", "water-sort", "--rising", "--seed=1", "--steps", steps, "--count", count});
  return RunPuzzle({"replay", "water-sort"}, pack.out).out;
}

TEST(Generate, SpreadsRisingLevelsEvenly) {
  EXPECT_EQ(StepsOfRisingPack("5-20", "4"), "5\n10\n15\n20\n");
  EXPECT_EQ(StepsOfRisingPack("6-8", "6"), "6\n6\n7\n7\n8\n8\n");
  EXPECT_EQ(StepsOfRisingPack("6-8", "1"), "6\n");
  const Finished by_cost = RunPuzzle({"generate", "catch-that-cow", "teleport=3", "--rising",
                                      "--cost=4-12", "--count=3", "--seed=1"});
  EXPECT_THAT(RunPuzzle({"replay", "catch-that-cow", "--format=lines"}, by_cost.out),
              Prints("4\n8\n12\n"));
  EXPECT_THAT(RunPuzzle({"generate", "hanoi", "--rising"}), Fails(2, "--steps"));
}

TEST(Generate, NamesALengthThatARisingPackLacks) {
  const Finished pack =
      RunPuzzle({"generate", "knight-moves", "--rising", "--steps=5-7", "--count=3", "--seed=1"});
  EXPECT_EQ(pack.status, 1);
  EXPECT_THAT(pack.err, HasSubstr("no level of 7 steps exists"));
  EXPECT_THAT(RunPuzzle({"replay", "knight-moves", "--format=lines"}, pack.out), Prints("5\n6\n"));
}

TEST(Generate, GivesMovesThatMakePar) {
  const auto level = client::Json::parse(
      RunPuzzle({"generate", "klotski", "--steps=12", "--seed=1", "--json"}).out)[0];
  const std::string moves = absl::StrJoin(level["moves"].get<Words>(), " ");
  EXPECT_THAT(RunPuzzle({"verify", "klotski", level["arguments"]["board"], "--moves", moves}),
              Prints("solved in 12 moves, which is par\n"));
}

TEST(Generate, KeepsTheSizeAndTheMetricOfTheLevelThatItIsToBeLike) {
  Daemon daemon;
  const std::vector<std::pair<std::string, Values>> models = {
      {"sliding-tiles", {{"board", "1,2,3,4/5,6,0,7"}}},
      {"hanoi", {{"discs", "8"}, {"pegs", "3"}}},
      {"grid",
       {{"map", "000000/011110/000000"},
        {"from", "1,1"},
        {"to", "3,6"},
        {"wall", "1"},
        {"step", "king"}}},
      {"prime-path", {{"from", "10007"}, {"to", "10009"}}},
      {"water-sort", {{"tubes", "RGB/GBR/BRG/-"}, {"height", "3"}}},
      {"klotski", {{"board", "XX../XX../..../...."}, {"metric", "steps"}}},
      {"graph", {{"edges", "a b; b c; c d; d e; e f; f g; g h; h i"}, {"from", "a"}, {"to", "c"}}},
      {"sokoban",
       {{"level", "#######|#@$__.#|#_$__.#|#_____#|#_____#|#######"}, {"metric", "pushes"}}}};
  for (const auto& [solver, like] : models) {
    SCOPED_TRACE(solver);
    v1::SolveRequest model = Request(solver, like);
    model.set_max_pictures(2);
    const v1::Picture start = daemon.Solve(model).value().path(0).picture();
    v1::GenerateRequest request;
    request.set_solver(solver);
    request.mutable_like()->insert(like.begin(), like.end());
    request.set_count(3);
    request.set_steps(5);
    request.set_include_picture(true);
    v1::GenerateResponse all;
    ASSERT_EQ(daemon.connection().Generate(request,
                                           [&](const v1::GenerateResponse& part) {
                                             all.MergeFrom(part);
                                             return absl::OkStatus();
                                           }),
              absl::OkStatus());
    ASSERT_EQ(all.levels_size(), 3);
    for (const v1::Level& level : all.levels()) {
      EXPECT_EQ(level.picture().width(), start.width());
      EXPECT_EQ(level.picture().height(), start.height());
      Values values = ValuesOf(level);
      for (const std::string& name : level.kept()) values[name] = like.at(name);
      EXPECT_EQ(daemon.Solve(Request(solver, values)).value().result().steps(), 5);
      for (const char* name : {"metric", "step"}) EXPECT_EQ(values[name], Values(like)[name]);
    }
  }
}

Words Walk(Daemon& daemon, const std::string& solver, const Values& values, int x, int y) {
  v1::HintRequest request;
  request.set_solver(solver);
  request.mutable_arguments()->insert(values.begin(), values.end());
  request.set_preview(true);
  request.mutable_walk_to()->set_x(x);
  request.mutable_walk_to()->set_y(y);
  const v1::HintResponse hint = daemon.connection().Hint(request).value();
  return {hint.walk().begin(), hint.walk().end()};
}

TEST(Walk, IsTheCheapestThatPushesNothingAndNeverJumps) {
  Daemon daemon;
  const Values room = {{"level", "######|#@$_.#|#___##|######"}};
  EXPECT_THAT(Walk(daemon, "sokoban", room, 3, 1), ElementsAre("d", "r", "r", "u"));
  EXPECT_THAT(Walk(daemon, "sokoban", room, 2, 1), IsEmpty());
  EXPECT_THAT(Walk(daemon, "grid", {{"map", "S9./.../##E"}}, 2, 0),
              ElementsAre("D", "R", "R", "U"));
  EXPECT_THAT(Walk(daemon, "grid", {{"map", "SE./###"}}, 2, 0), IsEmpty());
  EXPECT_THAT(Walk(daemon, "knight-moves", {{"from", "a1"}, {"to", "h8"}}, 0, 6), IsEmpty());
}

}  // namespace
}  // namespace puzzled::testing
