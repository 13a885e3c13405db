// The daemon's descriptors, threads and memory are bounded, whatever its clients send.

#include <sys/resource.h>

#include <array>
#include <csignal>
#include <list>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/machine.h"
#include "tests/end_to_end/matchers.h"
#include "tests/harness/raw_rpc.h"

namespace puzzled::testing {
namespace {

constexpr char kSolve[] = "/puzzled.v1.SolverService/Solve";
constexpr char kVerify[] = "/puzzled.v1.SolverService/Verify";
constexpr char kReplay[] = "/puzzled.v1.SolverService/Replay";
constexpr char kReflection[] = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";

int64_t PeakMebibytes(pid_t pid) { return ProcessFigure(pid, "VmHWM") >> 10; }

class DescriptorLimitTest : public ::testing::TestWithParam<int> {};

TEST_P(DescriptorLimitTest, ExcessConnectionsAreRefusedAndTheDaemonRecovers) {
  RaiseDescriptorLimit();
  Daemon daemon({"--metrics", "127.0.0.1:0"}, {"prlimit", absl::StrCat("--nofile=", GetParam())});
  ASSERT_TRUE(daemon.Solve(kPrimes).ok());
  {
    std::vector<FileDescriptor> connections(GetParam() + 10);
    for (FileDescriptor& connection : connections) connection = ConnectSocket(daemon.address());
    EXPECT_TRUE(AwaitHangUp(connections.back()));
    grpc::Status status;
    CallRaw(*OpenChannel(daemon.address()), kSolve, {kPrimes.SerializeAsString()}, &status);
    EXPECT_EQ(status.error_code(), grpc::UNAVAILABLE);
    EXPECT_GT(daemon.Metric("puzzled_connections_refused_total"), 0);

    // A client that was there before is still served, even by a worker that has to be started.
    // A dying process leaves the list of workers before its socket closes, so wait for its end.
    const pid_t worker = daemon.Workers("prime-path").at(0);
    kill(worker, SIGKILL);
    ASSERT_TRUE(Eventually([&] { return !IsRunning(worker); }));
    EXPECT_EQ(daemon.Solve(kPrimes).status(), absl::OkStatus());
  }
  EXPECT_TRUE(Eventually([&] { return RunProgram(daemon.Client({"list"})).status == 0; }));
}

INSTANTIATE_TEST_SUITE_P(Limits, DescriptorLimitTest, ::testing::Values(128, 1024),
                         ::testing::PrintToStringParamName());

TEST(Bounds, TheSoftDescriptorLimitIsRaised) {
  const Daemon daemon({"--max-connections", "300"}, {"prlimit", "--nofile=256:1024"});
  EXPECT_THAT(daemon.err(), HasSubstr("max_connections=300\n"));
}

TEST(Bounds, ConnectionsForMetricsCannotTakeTheDescriptors) {
  Daemon daemon({"--metrics", "127.0.0.1:0"}, {"prlimit", "--nofile=256"});
  const std::string metrics = AwaitAddress(daemon, "metrics");
  {
    std::vector<FileDescriptor> connections(300);
    for (FileDescriptor& connection : connections) connection = ConnectSocket(metrics);
    EXPECT_EQ(RunProgram(daemon.Client({"list"})).status, 0);
    const std::string descriptors = absl::StrCat("/proc/", daemon.pid(), "/fd");
    EXPECT_LT(std::distance(std::filesystem::directory_iterator(descriptors), {}), 128);
  }
  EXPECT_EQ(daemon.Metric("puzzled_calls_running"), 0);
}

TEST(Bounds, CallsThatAreSilentOrQueuedHaveNoThreads) {
  Daemon daemon({"--metrics", "127.0.0.1:0", "--max-calls", "2", "--max-queue-wait", "5m"});
  v1::ReplayRequest start;
  start.mutable_start()->set_solver("catch-that-cow");
  std::vector<std::shared_ptr<grpc::Channel>> channels;
  std::list<RawCall> calls;
  for (const char* method : {kReplay, kSolve, kReflection}) {
    channels.push_back(OpenChannel(daemon.address()));
    for (int i = 0; i < 500; ++i) calls.emplace_back(*channels.back(), method);
  }
  for (int i = 0; i < 100; ++i) {
    calls.emplace_back(*channels[0], kReplay).Write(start.SerializeAsString());
  }
  ASSERT_TRUE(Eventually([&] { return daemon.Metric("puzzled_calls_queued") > 80; }));
  EXPECT_LT(ProcessFigure(daemon.pid(), "Threads"), 60);
  const std::string list_services = "\x3A\x01*";
  EXPECT_THAT(CallRaw(*channels[0], kReflection, {list_services}), HasSubstr("SolverService"));
  EXPECT_EQ(daemon.Solve(kPrimes).status(), absl::OkStatus());
}

TEST(Bounds, RequestsThatWaitOrAreRefusedAreNotParsed) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", plugins.path(), "--metrics", "127.0.0.1:0", "--max-calls", "1",
                 "--max-queue-wait", "5m", "--timeout", "5m", "--max-request-size", "1M"});
  const Process busy(daemon.Client({"solve", "rogue", "dawdle"}));
  daemon.AwaitBusyWorkers("rogue");
  const int64_t before = PeakMebibytes(daemon.pid());

  const auto verify_of = [](int moves) {
    return absl::StrCat("\x0A\x05rogue", Repeated("\x22\x01x", moves));
  };
  const std::shared_ptr<grpc::Channel> channel = OpenChannel(daemon.address());
  const std::string large = verify_of(330'000);
  std::list<RawCall> calls;
  for (int i = 0; i < 50; ++i) calls.emplace_back(*channel, kVerify).Write(large);
  ASSERT_TRUE(Eventually([&] { return daemon.Metric("puzzled_calls_queued") == 50; }));
  const std::string too_large = verify_of(1'300'000);
  for (int i = 0; i < 10; ++i) {
    grpc::Status status;
    CallRaw(*channel, kVerify, {too_large}, &status);
    EXPECT_EQ(status.error_code(), grpc::RESOURCE_EXHAUSTED);
  }
  EXPECT_LT(PeakMebibytes(daemon.pid()) - before, 150);
}

TEST(Bounds, ACompressedRequestIsInflatedOnlyUpToTheLimit) {
  const Daemon daemon;
  const std::shared_ptr<grpc::Channel> channel = OpenChannel(daemon.address());
  const int64_t before = PeakMebibytes(daemon.pid());
  for (const auto algorithm : {GRPC_COMPRESS_GZIP, GRPC_COMPRESS_DEFLATE}) {
    const auto solve = [&](size_t padding) {
      v1::SolveRequest request = kPrimes;
      (*request.mutable_arguments())["from"].insert(0, padding, '0');
      RawCall call(*channel, kSolve, algorithm);
      call.Write(request.SerializeAsString());
      grpc::Status status;
      call.Finish(&status);
      return status.error_message();
    };
    EXPECT_EQ(solve(5000), "");
    EXPECT_THAT(solve(size_t{60} << 20), HasSubstr("a compressed request is too large"));
  }
  EXPECT_LT(PeakMebibytes(daemon.pid()) - before, 30);
}

TEST(Bounds, AHugeFileThatIsNoPluginIsNotRead) {
  const TemporaryFolder plugins;
  std::filesystem::resize_file(plugins.Write("junk.so", ""), 900 << 20);
  Daemon daemon({"--plugin-dir", plugins.path()});
  EXPECT_THAT(daemon.err(), HasSubstr("not an ELF file"));
  EXPECT_LT(PeakMebibytes(daemon.pid()), 200);
}

TEST(Bounds, TheClientPrintsALongPathAsItArrives) {
  constexpr int kSteps = 2'000'000;
  const Words solve =
      Puzzle({"solve", "catch-that-cow", std::to_string(kSteps), "0", "--max-path", "10000000"});
  for (const Words& flags : {Words{}, Words{"--json"}}) {
    Pipe pipe = MakePipe().value();
    Process client(solve + flags, {.out = pipe.write_end.get()});
    pipe.write_end = FileDescriptor();
    std::string out;
    int64_t peak = 0;
    for (std::string block; ReadBlock(pipe.read_end.get(), 1 << 16, block) && !block.empty();) {
      out += block;
      peak = std::max(peak, PeakMebibytes(client.pid()));
    }
    EXPECT_EQ(client.Wait().status, 0);
    if (kAllMemoryIsOurs) {
      EXPECT_LT(peak, 150);
    }

    std::string expected = flags.empty() ? "    2000000\n" : R"({"path":[{"state":"2000000"})";
    for (int state = kSteps - 1; state >= 0; --state) {
      if (flags.empty()) absl::StrAppend(&expected, "-1  ", state, "\n");
      if (!flags.empty()) absl::StrAppend(&expected, R"(,{"move":"-1","state":")", state, "\"}");
    }
    ASSERT_TRUE(out.starts_with(expected));
    const std::string rest = out.substr(expected.size());
    if (flags.empty()) {
      EXPECT_EQ(rest, "2000000 steps\n");
    } else {
      EXPECT_EQ(nlohmann::json::parse(R"({"path":[)" + rest)["steps"], kSteps);
    }
  }
}

TEST(Bounds, ALongPathGoesOnFromAnotherReplicaWithNothingRepeated) {
  const Words flags = {"--metrics", "127.0.0.1:0", "--max-path", "2000000"};
  std::array<Daemon, 2> replicas = {Daemon(flags), Daemon(flags)};
  const Words solve = {"solve", "catch-that-cow", "2000000", "0", "--max-path", "2000000"};
  const Finished whole = RunProgram(replicas[0].Client(solve));
  ASSERT_EQ(whole.status, 0);

  Pipe pipe = MakePipe().value();
  const std::string server = replicas[0].address() + "," + replicas[1].address();
  Process client(Puzzle(Words{"--server", server} + solve), {.out = pipe.write_end.get()});
  pipe.write_end = FileDescriptor();
  std::string out;
  ASSERT_TRUE(ReadBlock(pipe.read_end.get(), 1, out));
  Daemon& sender = replicas[0].Metric("puzzled_calls_running") > 0 ? replicas[0] : replicas[1];
  ASSERT_EQ(sender.Metric("puzzled_calls_running"), 1);
  sender.Signal(SIGKILL);
  out += ReadToEnd(pipe.read_end.get());
  EXPECT_THAT(client.Wait(), Prints(""));
  EXPECT_TRUE(out == whole.out);
}

// The knight's straight line is blocked, and so is much else.
v1::SolveRequest KnightAmong(int blocked_squares) {
  Words blocked = {"500001,500001"};
  for (int64_t i = 1; i < blocked_squares; ++i) {
    blocked.push_back(absl::StrCat(100 + i * 7919 % 999'000, ",", 100 + i * 104'729 % 999'000));
  }
  return Request("knight-moves", {{"from", "1,1"},
                                  {"to", "1000000,1000000"},
                                  {"width", "1000000"},
                                  {"height", "1000000"},
                                  {"blocked", absl::StrJoin(blocked, " ")}});
}

TEST(Bounds, AKnightAmongManyBlockedSquaresKeepsToItsLimits) {
  for (const int blocked : {1000, 60'000}) {
    Daemon daemon({"--timeout", "300ms", "--max-memory", "64M"});
    const pid_t worker = daemon.Workers("knight-moves").at(0);
    const int64_t before = PeakMebibytes(worker);
    const v1::SolveResult result = daemon.Solve(KnightAmong(blocked)).value().result();
    EXPECT_EQ(result.strategy(), "a-star") << "a worker that is killed names none";
    const auto reported = static_cast<int64_t>(result.statistics().peak_memory_bytes() >> 20);
    if (kAllMemoryIsOurs) {
      EXPECT_LT(PeakMebibytes(worker) - before, reported + 16);
    }
    EXPECT_GE(std::max(result.steps(), result.lower_bound()), 666'666);
  }
}

TEST(Bounds, WhatAPuzzlePreparesCountsAsItsMemory) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", plugins.path()});
  v1::SolveRequest request = Rogue("prepare-much");
  EXPECT_GE(daemon.Solve(request).value().result().statistics().peak_memory_bytes(), 39 << 20);
  request.mutable_limits()->set_max_memory_bytes(20 << 20);
  EXPECT_EQ(daemon.Solve(request).value().result().limit(), v1::LIMIT_MEMORY);
}

}  // namespace
}  // namespace puzzled::testing
