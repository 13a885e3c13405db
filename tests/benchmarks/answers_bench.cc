// Costs, counts, best efforts, hard hints and hard levels.

#include <algorithm>
#include <numeric>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

// By RPC, since starting the client would hide the difference in a short search.
void CompareHintWithSolve(Daemon& daemon, const std::string& what,
                          std::vector<v1::SolveRequest> instances) {
  const auto time_all = [&](auto call) {
    const Clock::time_point start = Clock::now();
    for (const v1::SolveRequest& instance : instances) call(instance);
    return ToSeconds(Clock::now() - start);
  };
  const auto solve = [&](const v1::SolveRequest& instance) {
    Require(daemon.Solve(instance).value().result().has_steps(), what);
  };
  const auto hint = [&](const v1::SolveRequest& instance) {
    v1::HintRequest request;
    request.set_solver(instance.solver());
    *request.mutable_arguments() = instance.arguments();
    *request.mutable_limits() = instance.limits();
    Require(daemon.connection().Hint(request).value().moves().rbegin()->remaining().has_steps(),
            what);
  };
  for (v1::SolveRequest& instance : instances) instance.mutable_limits()->set_threads(1);
  time_all(solve);  // For its tables.
  const Comparison times =
      Compare(5, [&] { return time_all(hint); }, [&] { return time_all(solve); });
  ReportAtMost(what, times.ratio, 2, DescribeTimes(times));
}

// Korf's goal, which has the blank first.
v1::SolveRequest KorfRequest(const std::string& board) {
  std::vector<int> goal(std::ranges::count(board, ',') + 1);
  std::iota(goal.begin(), goal.end(), 0);
  return Request("sliding-tiles", {{"board", board}, {"goal", absl::StrJoin(goal, ",")}});
}

// The steps of the solution that one second on one thread gives, or 0 if it gives none.
uint64_t StepsInASecond(Daemon& daemon, const std::string& board) {
  v1::SolveRequest request = KorfRequest(board);
  request.set_best_effort(true);
  request.mutable_limits()->mutable_timeout()->set_seconds(1);
  request.mutable_limits()->set_threads(1);
  const v1::SolveResult result = daemon.Solve(request).value().result();
  return result.has_steps() ? result.steps() : result.best().steps();
}

}  // namespace

void CostlyGrid() {
  const Daemon daemon({"--plugin-dir", Baseline("")});
  for (const Words& costs : {Words{"0", "1"}, Words{"1", "9"}}) {
    const Words ours = daemon.Client(Words{"solve", "cost-grid"} + costs + kOneThread);
    const Words theirs = Words{Baseline("dijkstra")} + costs;
    Require(RunProgram(ours).out.ends_with(", cost " + RunProgram(theirs).out), "the grid's cost");
    const Comparison times =
        Compare(11, [&] { return TimeProgram(ours); }, [&] { return TimeProgram(theirs); });
    ReportAtMost("costs of " + absl::StrJoin(costs, " to "), times.ratio, 1, DescribeTimes(times));
  }
}

void LargeCount() {
  const Daemon daemon;
  const Words count =
      daemon.Client({"solve", "knight-moves", "1,1", "1000,1000", "1000", "1000", "--count"});
  Require(absl::StrContains(RunProgram(count).out, "\n666 steps; 94627427937349739136"),
          "the count");
  const Comparison times = Compare(5, [&] { return TimeProgram(count); }, Hanoi12);
  Report("a knight's ways across a side of 1000", times.ratio, DescribeTimes(times));
}

void BestEffortOnKorf() {
  std::ifstream rows = OpenData("korf50.tsv");
  std::string heading;
  if (!std::getline(rows, heading)) return;
  ColdDaemon warm;
  double published = 0;
  std::vector<uint64_t> from_nothing;
  std::vector<uint64_t> with_tables;
  std::string id;
  std::string board;
  for (int steps = 0; rows >> id >> steps >> board;) {
    // The tables' builder is done by then.
    for (int call = 0; call < 3 && published == 0; ++call) StepsInASecond(warm.daemon, board);
    published += steps;
    ColdDaemon cold;
    from_nothing.push_back(StepsInASecond(cold.daemon, board));
    with_tables.push_back(StepsInASecond(warm.daemon, board));
  }
  const auto answered = [](const std::vector<uint64_t>& steps) {
    return static_cast<double>(steps.size() - std::ranges::count(steps, 0));
  };
  const auto over_published = [&](const std::vector<uint64_t>& steps) {
    return std::accumulate(steps.begin(), steps.end(), 0.0) / published;
  };
  ReportAtLeast("boards answered, with tables ready", answered(with_tables), 50);
  ReportAtMost("  their steps, over the published", over_published(with_tables), 1.1);
  ReportAtLeast("boards answered, with no tables yet", answered(from_nothing), 50);
  Report("  their steps, over the published", over_published(from_nothing));
}

void HardHints() {
  Daemon daemon(
      {"--plugin-dir", BundledPlugin("").parent_path(), "--plugin-dir", Baseline("plain")});
  CompareHintWithSolve(daemon, "hanoi 13, on bit arrays",
                       {Request("hanoi", {{"discs", "13"}, {"from", "BCAAAAAAAAAAA"}})});
  CompareHintWithSolve(daemon, "plain-hanoi 12, from both ends",
                       {Request("plain-hanoi", {{"discs", "12"}})});
  CompareHintWithSolve(daemon, "rush-hour, hashed",
                       {Request("rush-hour", {{"board", "EEEGHLoJJGHLoAANIoKCCNIDKoFMMDBBFooD"}})});

  std::ifstream rows = OpenData("korf100.tsv");
  std::string id;
  if (!std::getline(rows, id)) return;
  std::vector<v1::SolveRequest> boards;
  std::string board;
  for (int steps = 0; rows >> id >> steps >> board;) boards.push_back(KorfRequest(board));
  CompareHintWithSolve(daemon, "Korf's 100, by IDA*", boards);
}

void HardLevels() {
  constexpr int kSeeds = 20;
  const Daemon daemon;
  std::vector<double> times;
  int found = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Clock::time_point start = Clock::now();
    const Finished level = RunProgram(
        daemon.Client({"generate", "rush-hour", "--steps", "35", "--seed", absl::StrCat(seed)}));
    times.push_back(ToSeconds(Clock::now() - start));
    if (level.status != 0) continue;
    Require(RunProgram(daemon.Client({"replay", "rush-hour"}), level.out).out == "35\n", "a level");
    ++found;
  }
  ReportAtLeast("seeds of 20 that give a 35-step board in 10 s", found, 11);
  Report("the median, in seconds", Median(times));
}

}  // namespace puzzled::testing
