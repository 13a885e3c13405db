#include <algorithm>
#include <atomic>
#include <csignal>
#include <future>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/units.h"
#include "tests/benchmarks/measure.h"

namespace puzzled::testing {
namespace {

const v1::SolveRequest kPrimes = Request("prime-path", {{"from", "1033"}, {"to", "8179"}});

// Bytes after its end make a library another build.
std::string AnotherBuild(const std::string& library, int number) {
  return absl::StrCat(library, number);
}

// Callers that keep solving one instance until they are stopped.
class Load {
 public:
  Load(Daemon& daemon, const v1::SolveRequest& request, uint64_t steps) {
    for (std::future<void>& caller : callers_) {
      caller = std::async(std::launch::async, [&, request, steps] {
        for (; !stopped_; ++calls) {
          const absl::StatusOr<v1::SolveResponse> response = daemon.Solve(request);
          if (!response.ok()) ++failures;
          if (response.ok() && response->result().steps() != steps) ++wrong;
        }
      });
    }
  }
  ~Load() { stopped_ = true; }

  std::atomic<int> calls = 0, failures = 0, wrong = 0;

 private:
  std::atomic<bool> stopped_ = false;
  std::array<std::future<void>, 2> callers_;
};

struct Holdings {
  double descriptors, processes, mebibytes;
};

// The median over a second, since workers come and go.
Holdings MeasureHoldings(const Daemon& daemon) {
  std::vector<double> descriptors, processes, mebibytes;
  Eventually(
      [&] {
        const std::filesystem::directory_iterator open(absl::StrCat("/proc/", daemon.pid(), "/fd"));
        descriptors.push_back(static_cast<double>(std::distance(open, {})));
        processes.push_back(static_cast<double>(ChildrenOf(daemon.pid()).size()));
        mebibytes.push_back(static_cast<double>(ProcessFigure(daemon.pid(), "VmRSS")) / 1024);
        return false;
      },
      std::chrono::seconds(1));
  return {Median(descriptors), Median(processes), Median(mebibytes)};
}

// Has a worker die in mid-call: by a crash of its own, or by a signal from outside.
void KillAWorker(Daemon& daemon, bool from_outside) {
  const auto solve = [&](const char* deed) {
    return daemon.Solve(Request("rogue", {{"deed", deed}}));
  };
  auto victim = std::async(std::launch::async, solve, from_outside ? "sleep" : "segfault");
  while (victim.wait_for(std::chrono::milliseconds(from_outside ? 5 : 60'000)) !=
         std::future_status::ready) {
    for (const pid_t worker : daemon.Workers("rogue")) kill(worker, SIGKILL);
  }
  Require(absl::IsInternal(victim.get().status()), "a killed call must be INTERNAL");
  Require(solve("nothing").ok(), "the call after a kill");
}

double WorstOf(int rounds, const std::function<Duration(int)>& measure) {
  Duration worst{};
  for (int round = 0; round < rounds; ++round) worst = std::max(worst, measure(round));
  return ToSeconds(worst);
}

}  // namespace

void Reaction() {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", folder.path()});
  const std::string library = ReadFile(BundledPlugin("prime-path"));
  std::string build;
  ReportAtMost("a copied plugin is served",
               WorstOf(20,
                       [&](int round) {
                         folder.Write("prime-path.so", AnotherBuild(library, round));
                         const Clock::time_point start = Clock::now();
                         Require(Eventually([&] {
                                   const auto response = daemon.Solve(kPrimes);
                                   return response.ok() &&
                                          std::exchange(build, response->result().build()) !=
                                              response->result().build();
                                 }),
                                 "the new build was never served");
                         return Clock::now() - start;
                       }),
               1);

  constexpr auto kTimeout = std::chrono::milliseconds(100);
  v1::SolveRequest spin = Request("rogue", {{"deed", "spin"}});
  *spin.mutable_limits()->mutable_timeout() = ToProto(kTimeout);
  ReportAtMost("a spinning worker is gone, after its deadline",
               WorstOf(5,
                       [&](int /*round*/) {
                         const Clock::time_point start = Clock::now();
                         Require(daemon.Solve(spin).value().result().limit() == v1::LIMIT_TIME,
                                 "a spin must reach the time limit");
                         Require(daemon.Workers("rogue").empty(), "the worker must be gone");
                         return Clock::now() - start - kTimeout;
                       }),
               1);
}

void Soak() {
  constexpr int kRounds = 500;
  constexpr int kWarmUp = 100;
  const TemporaryFolder folder;
  for (const auto& plugin :
       {TestPlugin("rogue"), BundledPlugin("prime-path"), BundledPlugin("knight-moves")}) {
    folder.Copy(plugin);
  }
  Daemon daemon({"--plugin-dir", folder.path()});
  const Load replaced(daemon, kPrimes, 6);
  const Load bystander(daemon, Request("knight-moves", {{"from", "a1"}, {"to", "b2"}}), 4);
  const std::string library = ReadFile(BundledPlugin("prime-path"));
  std::string build;
  Holdings early{};
  for (int round = 1; round <= kRounds; ++round) {
    folder.Write("prime-path.so", AnotherBuild(library, round));
    Require(daemon.connection().ReloadPlugins().ok(), "a reload");
    const std::string served = daemon.Solve(kPrimes).value().result().build();
    Require(std::exchange(build, served) != served, "a reload must serve the new build");
    KillAWorker(daemon, /*from_outside=*/round % 2 == 0);
    if (round == kWarmUp) early = MeasureHoldings(daemon);
  }
  const Holdings late = MeasureHoldings(daemon);

  const int failures = replaced.failures + bystander.failures,
            wrong = replaced.wrong + bystander.wrong;
  const std::string calls = absl::StrCat("of ", replaced.calls + bystander.calls, " calls");
  ReportAtMost("failed calls to healthy solvers", failures, 0, calls);
  ReportAtMost("wrong answers", wrong, 0, calls);
  const auto report_growth = [](const char* what, double before, double after) {
    ReportAtMost(absl::StrCat(what, ", last round over 100th"), after / before, 1.1,
                 absl::StrFormat("%.1f against %.1f", after, before));
  };
  report_growth("descriptors", early.descriptors, late.descriptors);
  report_growth("processes", early.processes, late.processes);
  report_growth("the daemon's MiB", early.mebibytes, late.mebibytes);
  Require(failures + wrong == 0, "calls failed during the soak");
}

}  // namespace puzzled::testing
