// Counting and listing the best solutions, analyses, and levels that are chosen by them.

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;

// Tries every sequence of moves. It takes from a hint only the legal moves, and whether a state is
// a goal.
class NaiveSolutions {
 public:
  NaiveSolutions(Daemon& daemon, const std::string& solver, const v1::Level& level)
      : daemon_(daemon) {
    request_.set_solver(solver);
    *request_.mutable_arguments() = level.arguments();
  }

  // Those of the fewest moves.
  std::set<std::string> Find() {
    for (int steps = 0; found_.empty(); ++steps) Extend("", steps);
    return found_;
  }

 private:
  void Extend(const std::string& state, int steps) {
    if (!hints_.contains(state)) hints_[state] = daemon_.connection().Hint(request_).value();
    for (const v1::LegalMove& legal : hints_[state].moves()) {
      request_.add_moves(legal.move());
      if (steps > 0) {
        Extend(legal.state(), steps - 1);
      } else if (legal.remaining().has_steps() && legal.remaining().steps() == 0) {
        found_.insert(absl::StrJoin(request_.moves(), " "));
      }
      request_.mutable_moves()->RemoveLast();
    }
  }

  Daemon& daemon_;
  v1::HintRequest request_;
  std::map<std::string, v1::HintResponse> hints_;
  std::set<std::string> found_;
};

std::vector<v1::Level> SmallLevels(Daemon& daemon, const std::string& solver, bool unique) {
  v1::GenerateRequest request;
  request.set_solver(solver);
  request.mutable_steps_range()->set_min(2);
  request.mutable_steps_range()->set_max(3);
  request.set_unique(unique);
  request.set_count(3);
  std::vector<v1::Level> levels;
  const auto keep = [&](const v1::GenerateResponse& response) {
    levels.insert(levels.end(), response.levels().begin(), response.levels().end());
    return absl::OkStatus();
  };
  EXPECT_EQ(daemon.connection().Generate(request, keep), absl::OkStatus());
  EXPECT_EQ(levels.size(), request.count());
  return levels;
}

void CheckAgainstNaiveSearch(Daemon& daemon, const std::string& solver, const v1::Level& level,
                             bool unique) {
  SCOPED_TRACE(solver + " " + level.text());
  const std::set<std::string> naive = NaiveSolutions(daemon, solver, level).Find();
  EXPECT_EQ(std::ranges::count(*naive.begin(), ' ') + 1, level.steps());
  EXPECT_THAT(level.steps(), ::testing::AnyOf(2, 3));
  EXPECT_TRUE(!unique || naive.size() == 1);

  Words instance = {solver};
  for (const auto& [name, value] : level.arguments()) {
    instance.push_back(absl::StrCat(name, "=", value));
  }
  const auto run = [&](const Words& command) {
    return RunProgram(daemon.Client(command + instance)).out;
  };
  EXPECT_THAT(LinesOf(run({"solve", "--all"})), ::testing::UnorderedElementsAreArray(naive));
  const std::string count = absl::StrCat(R"("solutions":")", naive.size(), "\"");
  EXPECT_THAT(run({"solve", "--count", "--json"}), HasSubstr(count));
  EXPECT_EQ(run({"solve", "--best-effort", "--timeout", "1m"}), run({"solve"}));
  if (solver == "catch-that-cow") return;  // Its states have no end.
  std::set<std::string> first_moves;
  for (const std::string& moves : naive) first_moves.insert(moves.substr(0, moves.find(' ')));
  EXPECT_THAT(run({"analyze", "--json", "--timeout", "1m", "--max-memory", "64M"}),
              AllOf(HasSubstr(count),
                    HasSubstr(absl::StrCat(R"("best_first_moves":)", first_moves.size(), ","))));
}

TEST(Count, AgreesWithTryingEverySequenceOnEveryBundledPuzzle) {
  Daemon daemon;
  for (const auto solvers = daemon.connection().ListSolvers();
       const v1::Solver& solver : solvers->solvers()) {
    for (const bool unique : {false, true}) {
      // Each turn has a twin on the far face, and each empty tube has one beside it.
      if (unique && (solver.name() == "pocket-cube" || solver.name() == "water-sort")) continue;
      for (const v1::Level& level : SmallLevels(daemon, solver.name(), unique)) {
        CheckAgainstNaiveSearch(daemon, solver.name(), level, unique);
      }
    }
  }
}

TEST(Count, IsExactAtAnySize) {
  EXPECT_THAT(RunPuzzle({"solve", "knight-moves", "a1", "h8", "--count"}).out,
              EndsWith("\n6 steps; 108 best solutions\n"));
  // Every move must gain three, so the count is 666 choose 333.
  EXPECT_THAT(
      RunPuzzle({"solve", "knight-moves", "1,1", "1000,1000", "1000", "1000", "--count"}).out,
      ::testing::ContainsRegex(
          "\n666 steps; 94627427937349739136[0-9]{159}32668108563567372000 best"));
  EXPECT_THAT(RunPuzzle({"solve", "water-jugs", "2", "4", "3", "--count", "--json"}).out,
              StartsWith(R"({"outcome":"unsolvable","solutions":"0")"));
  EXPECT_THAT(RunPuzzle({"solve", "catch-that-cow", "0", "0", "teleport=0", "--count"}).out,
              EndsWith("0 steps, cost 0; 1 best solution\n"));
  EXPECT_THAT(RunPuzzle({"solve", "catch-that-cow", "1", "4", "0", "0", "--all"}),
              Prints("+1 *2\n*2 *2\n"));
}

TEST(Count, TheJudgesFormatPrintsIt) {
  for (const char* threads : {"1", "2"}) {
    EXPECT_THAT(
        RunPuzzle({"replay", "catch-that-cow", "--format", "boj12851", "--threads", threads},
                  "5 17\n1 2\n7 7\n100000 0\n"),
        Prints("4\n2\n1\n2\n0\n1\n100000\n1\n"));
  }
  const TemporaryFolder folder;
  const Words judge = {"judge",    "catch-that-cow",           "--format",
                       "boj12851", folder.Write("in", "5 17"), "-"};
  EXPECT_EQ(RunPuzzle(judge, "4\n2\n").status, 0);
  EXPECT_THAT(RunPuzzle(judge, "4\n1\n").out, HasSubstr("expected:  4 2"));
}

TEST(Count, AtALimitKeepsTheSolutionAndGivesNoNumber) {
  const Finished finished =
      RunPuzzle({"solve", "knight-moves", "1,1", "9000,9000", "9000", "9000", "--count",
                 "--max-memory", "4M", "--max-path", "0", "--json"});
  EXPECT_THAT(finished, Fails(3, "before the solutions were counted", finished.out));
  EXPECT_THAT(finished.out, StartsWith(R"({"outcome":"solved","steps":6000,"limit":"memory")"));
}

TEST(All, StreamsInFlatMemoryUntilItIsStopped) {
  Daemon daemon;
  v1::SolveRequest request = Request(
      "knight-moves", {{"from", "1,1"}, {"to", "100,100"}, {"width", "100"}, {"height", "100"}});
  request.set_all(true);
  request.mutable_limits()->set_max_memory_bytes(4 << 20);
  std::set<std::string> listed;
  uint64_t received = 0;
  const absl::Status status =
      daemon.connection().Solve(request, [&](const v1::SolveResponse& response) {
        for (const v1::MoveList& solution : response.listed_solutions()) {
          listed.insert(absl::StrJoin(solution.moves(), " "));
        }
        received += response.listed_solutions_size();
        return received < 30'000 ? absl::OkStatus() : absl::AbortedError("enough");
      });
  EXPECT_EQ(status, absl::AbortedError("enough"));
  EXPECT_EQ(listed.size(), received);
}

TEST(All, SaysWhenTheListIsNotWhole) {
  EXPECT_THAT(RunPuzzle({"solve", "knight-moves", "a1", "h8", "--all", "--max-path", "5"}),
              Fails(3, "the path is left out"));
  EXPECT_THAT(RunPuzzle({"solve", "catch-that-cow", "1", "2", "--all", "--json"}).out,
              StartsWith("{\"moves\":[\"+1\"]}\n{\"moves\":[\"*2\"]}\n"
                         R"({"outcome":"solved","steps":1,"solutions":"2")"));
}

TEST(Analyze, GivesEveryFact) {
  EXPECT_THAT(RunPuzzle({"analyze", "knight-moves", "a1", "h8"}),
              Prints("par                        6 steps\n"
                     "best solutions             108\n"
                     "first moves that keep par  2 of 2\n"
                     "reachable states           64\n"
                     "dead ends                  0\n"
                     "farthest solvable state    a1  (6 steps)\n"));
  const Finished unsolvable =
      RunPuzzle({"analyze", "sliding-tiles", "2,1,3,4,5,6,7,8,0", "--json"});
  EXPECT_EQ(unsolvable.status, 1);
  EXPECT_THAT(unsolvable.out,
              AllOf(HasSubstr(R"("solvable":false,"steps":null,"solutions":"0")"),
                    HasSubstr(R"("states":181440,"dead_ends":181440,"farthest":null)")));
  EXPECT_THAT(RunPuzzle({"analyze", "sliding-tiles", "1,2,3,4,5,6,7,0,8"}).out,
              EndsWith("(31 steps)\n"));
}

TEST(Analyze, AtALimitMarksWhatIsNotKnown) {
  const Finished finished = RunPuzzle(
      {"analyze", "catch-that-cow", "5", "17", "--max-memory", "8M", "--timeout", "1m", "--json"});
  EXPECT_THAT(finished, Fails(3, "the memory limit", finished.out));
  EXPECT_THAT(
      finished.out,
      StartsWith(R"({"outcome":"limit","solvable":true,"steps":4,"solutions":"2","first_moves":3,)"
                 R"("best_first_moves":2,"states":null,"dead_ends":null,"farthest":null,)"
                 R"("limit":"memory","states_seen":)"));
}

TEST(Generate, ReachesLevelsThatChanceWouldNot) {
  const Finished level =
      RunPuzzle({"generate", "rush-hour", "--steps", "30-99", "--seed", "1", "--timeout", "4m"});
  EXPECT_THAT(RunPuzzle({"replay", "rush-hour"}, level.out).out,
              ::testing::MatchesRegex("[3-5][0-9]\n"));
  EXPECT_THAT(RunPuzzle({"generate", "rush-hour", "--steps", "9-5"}),
              Fails(2, "a rising range such as 5-9"));
  EXPECT_THAT(RunPuzzle({"generate", "knight-moves", "--steps", "6-9", "--unique", "--seed", "1"}),
              Fails(1, "no level of 6 to 9 steps with one best solution exists"));
}

// An unsolvable board has no length at all, but a textbook search must go through half the boards.
TEST(Generate, HardestCasesIncludeThoseThatTakeTheMostSearch) {
  Daemon daemon;
  v1::GenerateCasesRequest request;
  request.set_solver("sliding-tiles");
  request.set_kind(v1::CASE_KIND_HARDEST);
  request.set_count(4);
  const v1::GenerateCasesResponse response = daemon.connection().GenerateCases(request).value();
  std::string file;
  for (const v1::TestCase& test_case : response.cases()) file += test_case.text();
  EXPECT_THAT(RunProgram(daemon.Client({"replay", "sliding-tiles"}), file).out,
              ::testing::MatchesRegex("([udlr]{28,31}\n){2}(unsolvable\n){2}"));
}

TEST(PluginsWithoutAFeature, RefuseWhatTheyWouldIgnore) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("countdown"));
  Daemon daemon({"--plugin-dir", folder.path()});
  const std::vector<std::pair<Words, std::string>> refusals = {
      {{"solve", "--count"}, "count"},
      {{"solve", "--all"}, "count"},
      {{"solve", "--best-effort"}, "best-effort"},
      {{"hint", "--best-effort"}, "best-effort"},
      {{"analyze"}, "Analyze"}};
  for (const auto& [command, lack] : refusals) {
    EXPECT_THAT(RunProgram(daemon.Client(command + Words{"countdown"})),
                Fails(2, "countdown does not offer " + lack));
  }
  for (const auto set : {&v1::SolveRequest::set_count, &v1::SolveRequest::set_all,
                         &v1::SolveRequest::set_best_effort}) {
    v1::SolveRequest request = Request("countdown", {});
    (request.*set)(true);
    EXPECT_THAT(daemon.Solve(request), IsError(absl::StatusCode::kUnimplemented, "does not offer"));
  }
  v1::GenerateRequest generate;
  generate.set_solver("countdown");
  generate.set_unique(true);
  EXPECT_EQ(daemon.connection().Generate(generate, nullptr),
            absl::UnimplementedError("countdown does not offer level-filters"));
}

}  // namespace
}  // namespace puzzled::testing
