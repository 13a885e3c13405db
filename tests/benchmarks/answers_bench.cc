// Costs, counts, best efforts, hard hints and hard levels.

#include <algorithm>
#include <numeric>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

// The steps of the solution that one second on one thread gives, or 0 if it gives none.
uint64_t StepsInASecond(Daemon& daemon, const std::string& board) {
  std::vector<int> goal(25);
  std::iota(goal.begin(), goal.end(), 0);
  v1::SolveRequest request =
      Request("sliding-tiles", {{"board", board}, {"goal", absl::StrJoin(goal, ",")}});
  request.set_best_effort(true);
  request.mutable_limits()->mutable_timeout()->set_seconds(1);
  request.mutable_limits()->set_threads(1);
  const v1::SolveResult result = daemon.Solve(request).value().result();
  return result.has_steps() ? result.steps() : result.best().steps();
}

void CompareHintWithSolve(const Daemon& daemon, const std::string& what, const Words& instance) {
  const auto time = [&](const char* command) {
    return TimeProgram(daemon.Client(Words{command} + instance + kOneThread));
  };
  time("solve");  // For its tables.
  const Comparison times = Compare(5, [&] { return time("hint"); }, [&] { return time("solve"); });
  ReportAtMost(what, times.ratio, 2, DescribeTimes(times));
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
  ReportAtMost("  their steps, over the published", over_published(with_tables), 1.2);
  ReportAtLeast("boards answered, with no tables yet", answered(from_nothing), 50);
  Report("  their steps, over the published", over_published(from_nothing));
}

void HardHints() {
  const Daemon daemon(
      {"--plugin-dir", BundledPlugin("").parent_path(), "--plugin-dir", Baseline("plain")});
  CompareHintWithSolve(daemon, "hanoi 13, on bit arrays", {"hanoi", "13", "from=BCAAAAAAAAAAA"});
  CompareHintWithSolve(daemon, "plain-hanoi 12, from both ends", {"plain-hanoi", "12"});
  CompareHintWithSolve(daemon, "rush-hour, hashed",
                       {"rush-hour", "EEEGHLoJJGHLoAANIoKCCNIDKoFMMDBBFooD"});
  CompareHintWithSolve(daemon, "sliding-tiles, by IDA*",
                       {"sliding-tiles", "13,6,8,12,15,14,0,10,11,7,4,5,9,1,3,2"});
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
    times.push_back(Seconds(Clock::now() - start));
    if (level.status != 0) continue;
    Require(RunProgram(daemon.Client({"replay", "rush-hour"}), level.out).out == "35\n", "a level");
    ++found;
  }
  ReportAtLeast("seeds of 20 that give a 35-step board in 10 s", found, 11);
  Report("the median, in seconds", Median(times));
}

}  // namespace puzzled::testing
