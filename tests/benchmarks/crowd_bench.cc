#include <algorithm>
#include <atomic>
#include <future>
#include <random>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "common/overload.h"
#include "tests/benchmarks/measure.h"

namespace puzzled::testing {
namespace {

struct Tally {
  std::atomic<int> calls = 0, refused = 0, failed = 0, wrong = 0;
};

struct Sample {
  Clock::time_point start;
  double seconds;
};

// Of the calls that began at `from` or later.
double Percentile99(const std::vector<Sample>& samples, Clock::time_point from = {}) {
  std::vector<double> seconds;
  for (const Sample& sample : samples) {
    if (sample.start >= from) seconds.push_back(sample.seconds);
  }
  return Percentile(seconds, 99);
}

// One client, with a connection of its own.
class Visitor {
 public:
  Visitor(const Daemon& daemon, Tally& tally)
      : connection_(client::Connection::Open({.server = daemon.address()}).value()),
        tally_(tally) {}

  std::vector<Sample> small_calls;

  void Small() {
    const Clock::time_point start = Clock::now();
    if (Solve(Request("prime-path", {{"from", "1033"}, {"to", "8179"}}), absl::StatusCode::kOk,
              6)) {
      small_calls.push_back({start, ToSeconds(Clock::now() - start)});
    }
  }

  // 1 in 200 calls is a big search, 1 is cancelled, and 10 are bad.
  void Mix(std::mt19937& random) {
    const auto roll = random() % 200;
    if (roll > 11) return Small();
    if (roll == 0) Solve(Request("hanoi", {{"discs", "11"}}), absl::StatusCode::kOk, 65);
    if (roll == 1) Solve(Request("hanoi", {{"discs", "18"}}), absl::StatusCode::kCancelled);
    if (roll > 1 && roll % 2 == 0) {
      Solve(Request("prime-path", {{"from", "1034"}, {"to", "8179"}}),
            absl::StatusCode::kInvalidArgument);
    }
    if (roll > 1 && roll % 2 == 1) {
      Solve(Request(std::to_string(random()), {}), absl::StatusCode::kNotFound);
    }
  }

 private:
  // Whether it ended as it should.
  bool Solve(const v1::SolveRequest& request, absl::StatusCode code, uint64_t steps = 0) {
    uint64_t found = 0;
    const absl::Status status = connection_.Solve(request, [&](const v1::SolveResponse& response) {
      found = response.result().steps();
      return code == absl::StatusCode::kCancelled ? absl::CancelledError() : absl::OkStatus();
    });
    ++tally_.calls;
    if (status.code() != code) {
      ++(absl::StrContains(status.message(), kOverloaded) ? tally_.refused : tally_.failed);
    }
    if (status.ok() && found != steps) ++tally_.wrong;
    return status.code() == code;
  }

  client::Connection connection_;
  Tally& tally_;
};

}  // namespace

void Crowd() {
  constexpr int kClients = 256;
  constexpr int kSeconds = 60;
  const Daemon daemon;
  Tally tally;
  Visitor alone(daemon, tally);
  for (int i = 0; i < 5000; ++i) alone.Small();

  std::atomic<bool> stop = false;
  const Clock::time_point start = Clock::now();
  std::vector<std::future<std::vector<Sample>>> clients(kClients);
  for (int seed = 0; auto& client : clients) {
    client = std::async(std::launch::async, [&, random = std::mt19937(++seed)]() mutable {
      Visitor visitor(daemon, tally);
      while (!stop) visitor.Mix(random);
      return visitor.small_calls;
    });
  }
  std::vector<double> mebibytes(kSeconds);
  for (double& sample : mebibytes) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    sample = static_cast<double>(ProcessFigure(daemon.pid(), "VmRSS")) / 1024;
  }
  stop = true;
  std::vector<Sample> samples;
  for (auto& client : clients) {
    for (const Sample& sample : client.get()) samples.push_back(sample);
  }

  ReportAtMost("wrong answers", tally.wrong, 0, absl::StrFormat("of %d calls", tally.calls.load()));
  ReportAtMost("failures", tally.failed, 0,
               absl::StrFormat("beside %d refusals for overload", tally.refused.load()));
  const double middle = Median({mebibytes.begin() + kSeconds / 3, mebibytes.end() - kSeconds / 3});
  const double last = Median({mebibytes.end() - kSeconds / 3, mebibytes.end()});
  ReportAtMost("the daemon's MiB, last third over middle third", last / middle, 1.1,
               absl::StrFormat("%.1f against %.1f", last, middle));
  const double unloaded = Percentile99(alone.small_calls);
  const double loaded = Percentile99(samples);
  Report("a small Solve's p99, over the unloaded one", loaded / unloaded,
         DescribeTimes({loaded, unloaded, 0}));
  // At first all the clients make small calls at once. Later most of them wait for a long search.
  const double settled = Percentile99(samples, start + std::chrono::seconds(kSeconds / 3));
  Report("the same, after the first third", settled / unloaded,
         DescribeTimes({settled, unloaded, 0}));
  Require(tally.failed + tally.wrong == 0, "calls failed in the crowd");
}

}  // namespace puzzled::testing
