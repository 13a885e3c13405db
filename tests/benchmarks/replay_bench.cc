#include <fcntl.h>

#include <array>
#include <cmath>
#include <map>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "plugins/prime-path/primality.h"
#include "tests/benchmarks/measure.h"

namespace puzzled::testing {
namespace {

constexpr int kMillion = 1'000'000;
constexpr std::array kSolvers = {"prime-path", "knight-moves", "catch-that-cow", "remainder"};

// Uniform over the judge's range.
std::string RandomCases(const std::string& solver, int count) {
  std::mt19937 random(1);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  const auto prime = [&] {
    int n = 0;
    while (!primality::IsPrime(n)) n = between(1000, 9999);
    return n;
  };
  const auto square = [&] {
    return std::string{static_cast<char>(between('a', 'h')), static_cast<char>(between('1', '8'))};
  };
  std::string text = solver == "prime-path" ? absl::StrCat(count, "\n") : "";
  for (int i = 0; i < count; ++i) {
    if (solver == "prime-path") {
      absl::StrAppend(&text, prime(), " ", prime(), "\n");
    } else if (solver == "knight-moves") {
      absl::StrAppend(&text, square(), " ", square(), "\n");
    } else if (solver == "catch-that-cow") {
      absl::StrAppend(&text, between(0, 100'000), " ", between(0, 100'000), "\n");
    } else {
      absl::StrAppend(&text, between(-1000, 1000), " ", between(2, 1000), " ", between(1, 1000),
                      "\n");
    }
  }
  return solver == "remainder" ? text + "0 0 0\n" : text;
}

struct Footprint {
  double seconds;
  std::array<double, 3> peak_mebibytes;  // Of the client, the daemon and the worker.
};

// On a daemon of its own, so that the peaks are this file's.
Footprint MeasureFootprint(const std::string& solver, const std::string& file) {
  Daemon daemon;
  const FileDescriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  Process client(daemon.Client({"replay", solver, file}), {.out = nowhere.get()});
  const auto peak = [](pid_t pid) {
    return static_cast<double>(ProcessFigure(pid, "VmHWM")) / 1024;
  };
  const Clock::time_point start = Clock::now();
  double client_peak = 0;
  const auto ended = [&] {
    client_peak = std::max(client_peak, peak(client.pid()));
    return client.HasEnded();
  };
  Eventually(ended, std::chrono::minutes(10));
  const double seconds = ToSeconds(Clock::now() - start);
  Require(client.Wait().status == 0, "the replay failed");
  return {seconds, {client_peak, peak(daemon.pid()), peak(daemon.Workers(solver).at(0))}};
}

}  // namespace

void ReplaySpeed() {
  const TemporaryFolder folder;
  const Daemon daemon;
  double product = 1;
  for (const std::string solver : kSolvers) {
    const std::string cases = RandomCases(solver, kMillion);
    const std::string file = folder.Write("cases.in", cases);
    const Words ours = daemon.Client({"replay", solver, "--threads", "1"});
    const Words theirs = {Baseline("judge"), "tuned", solver};
    Require(RunProgram(ours, cases) == RunProgram(theirs, cases),
            solver + " differs from the baseline");
    const Comparison times = Compare(
        solver == "remainder" ? 3 : 11, [&] { return TimeProgram(ours, file); },
        [&] { return TimeProgram(theirs, file); });
    ReportAtMost(solver, times.ratio, 5, DescribeTimes(times));
    product *= times.ratio;
  }
  ReportAtMost("geometric mean", std::pow(product, 1.0 / kSolvers.size()), 2);
}

void JudgeSpeed() {
  const TemporaryFolder folder;
  const Daemon daemon;
  for (const std::string solver : kSolvers) {
    const std::string input = folder.Write("cases.in", RandomCases(solver, kMillion));
    const Words replay = daemon.Client({"replay", solver, input});
    const std::string answers = folder.Write("cases.ans", RunProgram(replay).out);
    const Words judge = daemon.Client({"judge", solver, input, answers});
    Require(RunProgram(judge).out == "accepted: 1000000 cases\n", solver + " is not accepted");
    const Comparison times = Compare(
        solver == "remainder" ? 3 : 11, [&] { return TimeProgram(judge); },
        [&] { return TimeProgram(replay); });
    ReportAtMost(solver, times.ratio, 2, DescribeTimes(times));
  }
}

void ReplayScale() {
  // "Ten times as long and no more memory", with a tenth allowed for noise.
  const TemporaryFolder folder;
  for (const std::string solver : kSolvers) {
    const std::string small = folder.Write("small.in", RandomCases(solver, kMillion));
    const std::string large = folder.Write("large.in", RandomCases(solver, 10 * kMillion));
    std::map<std::string, std::array<std::vector<double>, 3>> peaks;  // By file, then process.
    const auto measure = [&](const std::string& file) {
      const Footprint footprint = MeasureFootprint(solver, file);
      for (size_t i = 0; i < 3; ++i) peaks[file][i].push_back(footprint.peak_mebibytes[i]);
      return footprint.seconds;
    };
    const Comparison times = Compare(
        solver == "remainder" ? 3 : 7, [&] { return measure(large); },
        [&] { return measure(small); });
    ReportAtMost(solver + ": time", times.ratio, 11, DescribeTimes(times));
    for (size_t i = 0; const char* process : {"client", "daemon", "worker"}) {
      const double more = Median(peaks[large][i]);
      const double fewer = Median(peaks[small][i]);
      ReportAtMost(absl::StrCat(solver, ": peak memory of the ", process), more / fewer, 1.1,
                   absl::StrFormat("%.1f MiB against %.1f MiB", more, fewer));
      ++i;
    }
  }
}

void StartUp() {
  const TemporaryFolder folder;
  const Words sample = Puzzle(
      {"replay", "prime-path", folder.Write("sample.in", "3\n1033 8179\n1373 8017\n1033 1033\n")});
  Require(RunProgram(sample).out == "6\n7\n0\n", "the sample");
  const Comparison times = Compare(
      101, [&] { return TimeProgram(sample); },
      [&] { return TimeProgram({Baseline("empty_program")}); });
  ReportAtMost("time", times.ratio, 3, DescribeTimes(times));
}

}  // namespace puzzled::testing
