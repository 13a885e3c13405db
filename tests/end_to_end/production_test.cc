// What an operator sees: refusals, the log, the metrics and readiness.

#include <grpcpp/grpcpp.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <csignal>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/units.h"
#include "puzzled/v1/solver.grpc.pb.h"
#include "tests/end_to_end/matchers.h"
#include "tests/harness/raw_rpc.h"

namespace puzzled::testing {
namespace {

TEST(Limits, ALargeRequestIsRefusedByName) {
  Daemon daemon({"--max-request-size", "1K"});
  EXPECT_THAT(daemon.Solve(Request("prime-path", {{"from", std::string(2000, '1')}})),
              IsError(absl::StatusCode::kResourceExhausted, "--max-request-size 1 KiB"));
  const TemporaryFolder folder;
  EXPECT_THAT(RunProgram(daemon.Client(
                  {"replay", "catch-that-cow", folder.Write("in", Repeated("5 17\n", 1000))})),
              Fails(3, "--max-request-size"));
  EXPECT_TRUE(daemon.Solve(kPrimes).ok());
}

TEST(Limits, AStreamThatNeverStartsIsEnded) {
  const Daemon daemon({"--max-client-wait", "100ms"});
  const auto stub = v1::SolverService::NewStub(OpenChannel(daemon.address()));
  grpc::ClientContext context;
  const grpc::Status status = stub->Replay(&context)->Finish();
  EXPECT_EQ(status.error_code(), grpc::RESOURCE_EXHAUSTED);
  EXPECT_THAT(status.error_message(), HasSubstr("--max-client-wait"));
}

TEST(Log, HasOneLineACallWhateverTheRequestHolds) {
  Daemon daemon;
  const std::string forged = "x\" event=forged\ntime=0 event=forged";
  EXPECT_TRUE(daemon.Solve(kPrimes).ok());
  EXPECT_FALSE(daemon.Solve(Request(forged, {})).ok());
  EXPECT_FALSE(daemon.Solve(Request("prime-path", {{forged, "1"}})).ok());
  // Protobuf has a line of its own to print about text that is not UTF-8.
  CallRaw(*OpenChannel(daemon.address()), "/puzzled.v1.SolverService/Solve",
          {kPrimes.SerializeAsString() + "\x2A\x01\xFF"});
  daemon.Signal(SIGTERM);
  const std::string log = daemon.Wait().err;
  Words calls;
  for (const absl::string_view line : absl::StrSplit(log, '\n', absl::SkipEmpty())) {
    EXPECT_THAT(std::string(line),
                ::testing::MatchesRegex(
                    R"(time=2[^ ]+ event=[a-z_]+( [a-z_]+=([^ "]+|"([^"\\]|\\.)*"))*)"));
    if (absl::StrContains(line, "Z event=call ")) calls.emplace_back(line);
  }
  EXPECT_THAT(calls, ::testing::ElementsAre(
                         HasSubstr("method=Solve solver=prime-path outcome=solved duration_us="),
                         HasSubstr("solver=\"\" outcome=not_found"),
                         HasSubstr("outcome=invalid_argument"), HasSubstr("not UTF-8")));
}

TEST(Log, HoldsUpNothingWhenNobodyReadsIt) {
  const TemporaryFolder folder;
  const std::string address = "unix:" + folder.path().string() + "/socket";
  const Pipe unread = MakePipe().value();
  Process daemon({BuildPath("bin/puzzled"), "--listen", address}, {.err = unread.write_end.get()});
  ASSERT_TRUE(Eventually([&] { return RunPuzzle({"--server", address, "list"}).status == 0; }));
  client::Connection connection = client::Connection::Open({.server = address}).value();
  for (int call = 0; call < 2000; ++call) ASSERT_TRUE(connection.DescribeSolver("hanoi").ok());
  daemon.Signal(SIGTERM);
  EXPECT_EQ(daemon.Wait().status, 0);
}

TEST(Metrics, CountCallsFaultsAndLoadsButNoUnknownNames) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  folder.Write("junk.so", "junk");
  Daemon daemon({"--plugin-dir", folder.path(), "--metrics", "127.0.0.1:0"});
  for (const char* deed : {"nothing", "nothing", "abort"}) daemon.Solve(Rogue(deed)).IgnoreError();
  v1::SolveRequest spin = Rogue("spin");
  *spin.mutable_limits()->mutable_timeout() = ToProto(std::chrono::milliseconds(100));
  daemon.Solve(spin).IgnoreError();
  for (const char* name : {"made-up", "another"}) {
    EXPECT_FALSE(daemon.Solve(Request(name, {})).ok());
  }
  const std::string address = AwaitAddress(daemon, "metrics");
  const std::string page = RunProgram({"curl", "-sS", "--noproxy", "*", address + "/metrics"}).out;
  for (const char* line :
       {R"(puzzled_calls_total{method="Solve",outcome="solved",solver="rogue"} 2)",
        R"(puzzled_calls_total{method="Solve",outcome="limit",solver="rogue"} 1)",
        R"(puzzled_calls_total{method="Solve",outcome="not_found",solver=""} 2)",
        R"(puzzled_call_duration_seconds_count{method="Solve",solver="rogue"} 4)",
        R"(puzzled_queue_wait_seconds_count{solver="rogue"} 4)",
        R"(puzzled_states_expanded_total{solver="rogue"} 2)",
        R"(puzzled_plugin_crashes_total{solver="rogue"} 1)",
        R"(puzzled_worker_kills_total{reason="time",solver="rogue"} 1)",
        R"(puzzled_plugin_loads_total{outcome="loaded"} 1)",
        R"(puzzled_plugin_loads_total{outcome="refused"} 1)"}) {
    EXPECT_THAT(page, HasSubstr(absl::StrCat(line, "\n")));
  }
  EXPECT_THAT(page, Not(HasSubstr("made-up")));
  EXPECT_THAT(RunDaemon({"--metrics", address}), Fails(4, "cannot serve metrics on " + address));
}

TEST(Metrics, CountReplaysThatFailAndRequestsThatAreTooLarge) {
  const TemporaryFolder folder;
  Daemon daemon({"--metrics", "127.0.0.1:0"});
  const auto comes_to = [&](const char* method, const char* outcome, const char* solver,
                            int count) {
    const std::string series = absl::StrFormat(
        R"(puzzled_calls_total{method="%s",outcome="%s",solver="%s"})", method, outcome, solver);
    return Eventually([&] { return daemon.Metric(series) == count; });
  };
  const Words replay = daemon.Client({"replay", "catch-that-cow"});
  RunProgram(replay, "5 x\n");
  RunProgram(replay + Words{"--keep-going"}, "5 -1\n5 17\n");
  EXPECT_TRUE(comes_to("Replay", "invalid_argument", "catch-that-cow", 2));
  RunProgram(replay + Words{"--expect", folder.Write("wrong", "5\n")}, "5 17\n");
  EXPECT_TRUE(comes_to("Replay", "wrong", "catch-that-cow", 1));
  Process killed(replay);
  killed.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return killed.out() == "4\n"; }));
  killed.Signal(SIGKILL);
  EXPECT_TRUE(comes_to("Replay", "cancelled", "catch-that-cow", 1));
  RunProgram(replay, "5 17\n");
  EXPECT_TRUE(comes_to("Replay", "ok", "catch-that-cow", 1));

  for (const size_t size : {9 << 20, 40 << 20}) {
    EXPECT_THAT(daemon.Solve(Request("hanoi", {{"discs", std::string(size, '1')}})),
                IsError(absl::StatusCode::kResourceExhausted, "--max-request-size 8 MiB"));
  }
  EXPECT_TRUE(comes_to("Solve", "resource_exhausted", "", 2));
}

TEST(Metrics, HaveGaugesOfWhatIsInUse) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  folder.Copy(BundledPlugin("hanoi"));
  Daemon daemon({"--plugin-dir", folder.path(), "--metrics", "[::1]:0", "--max-calls", "1",
                 "--max-queue-wait", "5m", "--timeout", "5m"});
  const auto comes_to = [&](const char* series, int value) {
    return Eventually([&] { return daemon.Metric(series) == value; });
  };
  EXPECT_TRUE(comes_to(R"(puzzled_workers{state="idle"})", 2));
  {
    const Process first(daemon.Client({"solve", "rogue", "dawdle"}));
    const Process second(daemon.Client({"solve", "rogue", "dawdle"}));
    EXPECT_TRUE(comes_to("puzzled_calls_queued", 1));
    EXPECT_TRUE(comes_to("puzzled_calls_running", 1));
    EXPECT_TRUE(comes_to(R"(puzzled_workers{state="busy"})", 1));
    EXPECT_TRUE(comes_to("puzzled_connections", 2));
  }
  for (const char* series :
       {"puzzled_calls_queued", "puzzled_calls_running", "puzzled_connections"}) {
    EXPECT_TRUE(comes_to(series, 0)) << series;
  }
  EXPECT_GT(daemon.Metric("exposer_scrapes_total"), 0);
}

TEST(Readiness, TheServiceManagerHearsOfTheStartAndTheStop) {
  const TemporaryFolder folder;
  const std::string path = folder.path() / "notify";
  const FileDescriptor manager(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = {}};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  ASSERT_EQ(bind(manager.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  Daemon daemon({}, {"NOTIFY_SOCKET=" + path});
  std::string state;
  EXPECT_TRUE(ReadBlock(manager.get(), 100, state) && state == "READY=1") << state;
  daemon.Signal(SIGTERM);
  EXPECT_TRUE(ReadBlock(manager.get(), 100, state) && state == "STOPPING=1") << state;
}

}  // namespace
}  // namespace puzzled::testing
