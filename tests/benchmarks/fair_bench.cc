#include <algorithm>
#include <list>
#include <thread>

#include "absl/strings/str_cat.h"
#include "tests/benchmarks/measure.h"

namespace puzzled::testing {
namespace {

constexpr int kPlaces = 8;

// Takes every place: prime-path's six with four searches and two replays that send a byte a second,
// and the two that are kept from it with another solver's searches.
class FullLoad {
 public:
  explicit FullLoad(Daemon& daemon) {
    const Words primes = {"solve",      "prime-path", "100000000000000003", "999999999999999989",
                          "--strategy", "hashed-bfs"};
    for (int i = 0; i < 4; ++i) searches_.emplace_back(daemon.Client(primes));
    for (int i = 0; i < 2; ++i) searches_.emplace_back(daemon.Client({"solve", "rogue", "dawdle"}));
    for (int i = 0; i < 2; ++i) replays_.emplace_back(daemon.Client({"replay", "prime-path"}));
    daemon.AwaitBusyWorkers("prime-path", 4);
    daemon.AwaitBusyWorkers("rogue", 2);
    Require(Eventually([&] { return daemon.Metric("puzzled_calls_running") == kPlaces; }),
            "the places were not all taken");
    trickle_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        for (Process& replay : replays_) replay.Type(" ");
        std::this_thread::sleep_for(std::chrono::seconds(1));
      }
    });
  }

  bool IsWhole() {
    const auto has_ended = [](Process& process) { return process.HasEnded(); };
    return std::none_of(searches_.begin(), searches_.end(), has_ended) &&
           std::none_of(replays_.begin(), replays_.end(), has_ended);
  }

 private:
  std::list<Process> searches_;
  std::list<Process> replays_;
  std::jthread trickle_;
};

struct Latencies {
  double p50;
  double p99;
};

// `call` returns whether it got the right answer.
Latencies Measure(const std::function<bool()>& call, int& failures) {
  std::vector<double> seconds(4000);
  for (double& latency : seconds) {
    const Clock::time_point start = Clock::now();
    if (!call()) ++failures;
    latency = ToSeconds(Clock::now() - start);
  }
  return {Percentile(seconds, 50), Percentile(seconds, 99)};
}

void CompareWithUnloaded(const std::string& name, Daemon& daemon,
                         const std::function<bool()>& call) {
  int failures = 0;
  std::vector<Comparison> p50;
  std::vector<Comparison> p99;
  std::vector<Comparison> p99_over_p50;
  for (int round = 0; round < 5; ++round) {
    Require(Eventually([&] { return daemon.Metric("puzzled_calls_running") == 0; }),
            "the load did not end");
    const Latencies unloaded = Measure(call, failures);
    FullLoad load(daemon);
    const Latencies loaded = Measure(call, failures);
    Require(load.IsWhole(), "a long call ended");
    p50.push_back({loaded.p50, unloaded.p50, loaded.p50 / unloaded.p50});
    p99.push_back({loaded.p99, unloaded.p99, loaded.p99 / unloaded.p99});
    p99_over_p50.push_back({loaded.p99, unloaded.p50, loaded.p99 / unloaded.p50});
  }
  const auto report = [&](const char* what, std::vector<Comparison>& rounds, double target) {
    std::sort(rounds.begin(), rounds.end(), [](auto a, auto b) { return a.ratio < b.ratio; });
    const Comparison& median = rounds[rounds.size() / 2];
    ReportAtMost(absl::StrCat(name, what), median.ratio, target, DescribeTimes(median));
  };
  ReportAtMost(name + ": failures", failures, 0);
  report(": p50", p50, 3);
  report(": p99", p99, 30);
  report(": p99 over the unloaded p50", p99_over_p50, 30);
}

}  // namespace

void Fairness() {
  const TemporaryFolder plugins;
  plugins.Copy(BundledPlugin("prime-path"));
  plugins.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", plugins.path(), "--metrics", "127.0.0.1:0", "--timeout", "10m",
                 "--max-calls", std::to_string(kPlaces)});
  const v1::SolveRequest solve = Request("prime-path", {{"from", "1033"}, {"to", "8179"}});
  v1::HintRequest hint;
  hint.set_solver(solve.solver());
  *hint.mutable_arguments() = solve.arguments();

  CompareWithUnloaded("Solve", daemon, [&] {
    const absl::StatusOr<v1::SolveResponse> response = daemon.Solve(solve);
    return response.ok() && response->result().steps() == 6;
  });
  CompareWithUnloaded("Hint", daemon, [&] {
    const absl::StatusOr<v1::HintResponse> response = daemon.connection().Hint(hint);
    return response.ok() && response->remaining().steps() == 6;
  });
}

}  // namespace puzzled::testing
