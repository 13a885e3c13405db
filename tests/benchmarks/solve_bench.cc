#include <fcntl.h>

#include <atomic>
#include <future>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "tests/benchmarks/measure.h"
#include "tests/harness/gateway.h"
#include "tests/harness/raw_rpc.h"

namespace puzzled::testing {
namespace {

v1::SolveRequest SmallRequest() {
  return Request("prime-path", {{"from", "1033"}, {"to", "8179"}});
}

void Call(client::Connection& connection, const v1::SolveRequest& request) {
  uint64_t steps = 0;
  const absl::Status status = connection.Solve(request, [&](const v1::SolveResponse& response) {
    steps = response.result().steps();
    return absl::OkStatus();
  });
  Require(status.ok() && steps == 6, "a small Solve");
}

double MedianTime(const std::function<void()>& call) {
  std::vector<double> latencies(500);
  for (double& latency : latencies) {
    const Clock::time_point start = Clock::now();
    call();
    latency = ToSeconds(Clock::now() - start);
  }
  return Median(latencies);
}

double MedianLatency(client::Connection& connection) {
  return MedianTime([&, request = SmallRequest()] { Call(connection, request); });
}

double CallsPerSecond(client::Connection& connection, int callers) {
  constexpr int kCalls = 2000;
  const v1::SolveRequest request = SmallRequest();
  const Clock::time_point start = Clock::now();
  std::vector<std::future<void>> threads(callers);
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (int i = 0; i < kCalls / callers; ++i) Call(connection, request);
    });
  }
  for (std::future<void>& thread : threads) thread.get();
  return kCalls / ToSeconds(Clock::now() - start);
}

}  // namespace

void SmallSolve() {
  Daemon daemon;
  const TemporaryFolder folder;
  const std::string answer =
      folder.Write("answer", daemon.Solve(SmallRequest()).value().SerializeAsString());
  const FileDescriptor answer_file(open(answer.c_str(), O_RDONLY | O_CLOEXEC));
  const Process server({Baseline("empty_server")}, {.in = answer_file.get()});
  Require(Eventually([&] { return server.out().ends_with('\n'); }),
          "the empty server did not start");
  const std::string port(absl::StripAsciiWhitespace(server.out()));
  client::Connection empty = client::Connection::Open({.server = "127.0.0.1:" + port}).value();

  const Comparison latency = Compare(
      31, [&] { return MedianLatency(daemon.connection()); }, [&] { return MedianLatency(empty); });
  ReportAtMost("p50", latency.ratio, 1.3, DescribeTimes(latency));
  for (const int callers : {1, 8}) {
    const Comparison rate = Compare(
        11, [&] { return CallsPerSecond(daemon.connection(), callers); },
        [&] { return CallsPerSecond(empty, callers); });
    ReportAtLeast(absl::StrFormat("calls a second, %d at a time", callers), rate.ratio, 0.6,
                  absl::StrFormat("%.0f against %.0f", rate.ours, rate.theirs));
  }
}

void WarmHint() {
  Daemon daemon;
  client::Connection& connection = daemon.connection();
  for (const auto& [instance, steps] :
       {std::pair{SmallRequest(), 6U},
        {Request("knight-moves", {{"from", "d4"}, {"to", "h8"}}), 4U},
        {Request("sliding-tiles", {{"board", "8,6,7,2,5,4,3,0,1"}}), 31U},
        {Request("pocket-cube", {{"scramble", "R D' B2 L U"}}), 5U}}) {
    v1::HintRequest request;
    request.set_solver(instance.solver());
    *request.mutable_arguments() = instance.arguments();
    const auto hint = [&, expected = steps] {
      Require(connection.Hint(request).value().remaining().steps() == expected, "a hint");
    };
    MedianTime(hint);
    const Comparison times =
        Compare(21, [&] { return MedianTime(hint); }, [&] { return MedianLatency(connection); });
    ReportAtMost(instance.solver(), times.ratio, 1.5, DescribeTimes(times));
  }
}

void HintOverHttp() {
  Daemon daemon;
  const Gateway gateway(daemon.Client({}));
  v1::HintRequest request;
  request.set_solver("prime-path");
  *request.mutable_arguments() = SmallRequest().arguments();
  const auto by_grpc = [&] { Require(daemon.connection().Hint(request).ok(), "a hint"); };

  const FileDescriptor socket = ConnectSocket(gateway.address());
  const std::string json = R"({"solver":"prime-path","arguments":{"from":"1033","to":"8179"}})";
  for (const auto& [type, body] :
       {std::pair{"json", json}, {"proto", request.SerializeAsString()}}) {
    const std::string bytes = gateway.RequestFor("Hint", body, type);
    const auto by_http = [&] {
      std::array<char, 4096> answer;
      WriteAll(socket.get(), bytes);
      Require(read(socket.get(), answer.data(), answer.size()) > 12 &&
                  absl::string_view(answer.data(), 12) == "HTTP/1.1 200",
              "a hint over HTTP");
    };
    const Comparison times =
        Compare(21, [&] { return MedianTime(by_http); }, [&] { return MedianTime(by_grpc); });
    ReportAtMost(type, times.ratio, 2, DescribeTimes(times));
  }
}

}  // namespace puzzled::testing
