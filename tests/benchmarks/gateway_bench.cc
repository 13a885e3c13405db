// `puzzle web` among idle and slow clients, and in front of a replica that freezes.

#include <csignal>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/machine.h"
#include "tests/benchmarks/measure.h"
#include "tests/harness/gateway.h"
#include "tests/harness/raw_rpc.h"

namespace puzzled::testing {
namespace {

constexpr char kSmallHint[] = R"({"solver":"prime-path","arguments":{"from":"1033","to":"8179"}})";

// The seconds that each takes. Every one has a new connection, as a visitor's first call does.
std::vector<double> TimeHints(const Gateway& gateway, int count) {
  const std::string request = gateway.RequestFor("Hint", kSmallHint);
  std::vector<double> times;
  for (int call = 0; call < count; ++call) {
    const Clock::time_point start = Clock::now();
    const FileDescriptor socket = ConnectSocket(gateway.address());
    std::string answer;
    WriteAll(socket.get(), request);
    ReadBlock(socket.get(), 4096, answer);
    Require(answer.starts_with("HTTP/1.1 200"), "a hint over HTTP: " + answer);
    times.push_back(ToSeconds(Clock::now() - start));
  }
  return times;
}

void MeasureAmongSlowClients() {
  constexpr int kCalls = 5000;
  const Daemon daemon;
  const Gateway gateway(daemon.Client({}));
  TimeHints(gateway, 100);
  const double alone = Percentile(TimeHints(gateway, kCalls), 99);

  RaiseDescriptorLimit();
  std::vector<FileDescriptor> idle(5000);
  for (FileDescriptor& socket : idle) socket = ConnectSocket(gateway.address());
  std::vector<FileDescriptor> trickling(50);
  const std::string large = gateway.RequestFor("Hint", std::string(32 << 20, ' '));
  for (FileDescriptor& socket : trickling) {
    socket = ConnectSocket(gateway.address());
    WriteAll(socket.get(), large.substr(0, 1000));
  }
  const std::jthread trickle([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      for (const FileDescriptor& socket : trickling) WriteAll(socket.get(), " ");
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  });
  const double crowded = Percentile(TimeHints(gateway, kCalls), 99);
  const auto open =
      std::filesystem::directory_iterator(absl::StrCat("/proc/", gateway.pid(), "/fd"));
  Require(std::distance(open, {}) > 5050, "the slow clients are still connected");
  ReportAtMost("p99 beside 5,000 idle and 50 slow, over alone", crowded / alone, 5,
               DescribeTimes({crowded, alone, 0}) + "; none failed");
  ReportAtMost("  the gateway's peak MiB",
               static_cast<double>(ProcessFigure(gateway.pid(), "VmHWM")) / 1024, 200);
}

void MeasureWithAFrozenReplica() {
  double longest = 0;
  for (int round = 0; round < 5; ++round) {
    std::array<Daemon, 2> daemons;
    const Gateway gateway(Puzzle({"--server", daemons[0].address() + "," + daemons[1].address()}));
    TimeHints(gateway, 500);
    daemons[0].Freeze();
    longest = std::max(longest, std::ranges::max(TimeHints(gateway, 100)));
  }
  ReportAtMost("seconds that a frozen replica delays a call", longest, 3);
}

}  // namespace

void CrowdedGateway() {
  MeasureAmongSlowClients();
  MeasureWithAFrozenReplica();
}

}  // namespace puzzled::testing
