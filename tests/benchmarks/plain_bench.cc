// The puzzles in plain/, which are rules and nothing else, with and without the tag Permutes.

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

constexpr char kTenPancakes[] = "1 2 3 4 5 6 7 8 9 10";

struct CensusTarget {
  Words instance;
  const char* states;
  double max_yardsticks;
  double max_mebibytes = 0;  // Or no target.
};

std::string AsList(const std::string& board) {
  return absl::StrCat("\"", absl::StrReplaceAll(board, {{",", " "}}), "\"");
}

void MeasureCensus(const CensusTarget& target, bool on_two_threads) {
  const Daemon daemon(PlainFlags());
  const std::string& solver = target.instance[0];
  const auto explore = [&](const char* threads) {
    return daemon.Client(Words{"explore"} + target.instance + Words{"--threads", threads});
  };
  Require(absl::StrContains(RunProgram(explore("1")).out, target.states), solver + "'s census");
  const double mebibytes = PeakMebibytes(daemon, solver);
  std::vector<double> speedups;
  const auto ours = [&] {
    const double alone = TimeProgram(explore("1"));
    if (on_two_threads) speedups.push_back(alone / TimeProgram(explore("2")));
    return alone;
  };
  const Comparison times = Compare(5, ours, Hanoi12);
  ReportAtMost("explore " + solver, times.ratio, target.max_yardsticks, DescribeTimes(times));
  if (target.max_mebibytes > 0) {
    ReportAtMost("  the worker's peak MiB", mebibytes, target.max_mebibytes);
  } else {
    Report("  the worker's peak MiB", mebibytes);
  }
  if (on_two_threads) ReportAtLeast("  speed-up on two threads", Median(speedups), 1.6);
}

// Against the first release's engine, if PUZZLED_FIRST_RELEASE names a folder with a plain-hanoi.so
// that was built with it.
void MeasureSolve() {
  const Daemon daemon(PlainFlags());
  const Words solve = Words{"solve", "plain-hanoi", "12"} + kOneThread;
  Require(RunProgram(daemon.Client(solve)).out.ends_with("\n81 steps\n"), "plain-hanoi 12");
  const auto ours = [&] { return TimeProgram(daemon.Client(solve)); };
  const Comparison times = Compare(5, ours, Hanoi12);
  Report("solve plain-hanoi", times.ratio, DescribeTimes(times));

  const char* const folder = std::getenv("PUZZLED_FIRST_RELEASE");
  if (folder == nullptr) return;
  const Daemon released({"--plugin-dir", folder});
  const Comparison gain = Compare(5, [&] { return TimeProgram(released.Client(solve)); }, ours);
  ReportAtLeast("  the first release, over ours", gain.ratio, 2, DescribeTimes(gain));
}

}  // namespace

void PlainRules() {
  MeasureCensus({{"plain-hanoi", "12"}, "16777216 states", 3.5, 128}, /*on_two_threads=*/true);
  MeasureCensus({{"plain-cube"}, "3674160 states", 5}, /*on_two_threads=*/true);
  MeasureCensus({{"plain-pancakes", kTenPancakes}, "3628800 states", 6, 170},
                /*on_two_threads=*/true);
  MeasureSolve();

  const TemporaryFolder folder;
  const Words files = WriteKorfBoards(folder, 10, AsList);
  if (files.empty()) return;
  const Daemon daemon(PlainFlags() + Words{"--max-memory", "64M", "--timeout", "10m"});
  const Words replay = daemon.Client(Words{"replay", "plain-tiles"} + files + kOneThread);
  const Comparison times = Compare(1, [&] { return TimeProgram(replay); }, Hanoi12);
  Report("plain-tiles, Korf's first ten in 64 MiB", times.ratio, DescribeTimes(times));
  Report("  the worker's peak MiB", PeakMebibytes(daemon, "plain-tiles"));
}

void TaggedRules() {
  MeasureCensus({{"tagged-cube"}, "3674160 states", 0.4}, /*on_two_threads=*/false);
  MeasureCensus({{"tagged-pancakes", kTenPancakes}, "3628800 states", 1.5},
                /*on_two_threads=*/false);

  ColdDaemon first = {PlainFlags()};
  const Clock::time_point start = Clock::now();
  const v1::SolveRequest swapped =
      Request("tagged-tiles", {{"board", "0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15"}});
  Require(first.daemon.Solve(swapped).value().result().outcome() == v1::OUTCOME_UNSOLVABLE,
          "two swapped tiles");
  Report("two swapped tiles: unsolvable, in milliseconds", 1000 * ToSeconds(Clock::now() - start));

  const TemporaryFolder folder;
  const Words files = WriteKorfBoards(folder, 100, AsList);
  if (files.empty()) return;
  const Words replay = Words{"replay", "tagged-tiles"} + files + kOneThread;
  const auto from_nothing = [&] {
    return TimeProgram(ColdDaemon{PlainFlags()}.daemon.Client(replay));
  };
  const Comparison cold = Compare(3, from_nothing, Hanoi12);
  ReportAtMost("Korf's 100, tables not yet built", cold.ratio, 25, DescribeTimes(cold));
  TimeProgram(first.daemon.Client(replay));
  const Comparison warm =
      Compare(5, [&] { return TimeProgram(first.Restarted().Client(replay)); }, Hanoi12);
  ReportAtMost("Korf's 100, tables on disk", warm.ratio, 8, DescribeTimes(warm));
}

}  // namespace puzzled::testing
