// Security, limits and observation.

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

namespace fs = std::filesystem;

Finished RunDaemon(const Words& flags) {
  return RunProgram(Words{BuildPath("bin/puzzled")} + flags);
}

class TlsTest : public ::testing::Test {
 protected:
  // Self-signed, so each is its own authority.
  void SetUp() override {
    for (const char* name : {"server", "client", "stranger"}) {
      const Finished made =
          RunProgram({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                      "ec_paramgen_curve:P-256", "-nodes", "-subj", absl::StrCat("/CN=", name),
                      "-addext", "subjectAltName=IP:127.0.0.1,DNS:puzzled.test", "-keyout",
                      Key(name), "-out", Cert(name)});
      ASSERT_EQ(made.status, 0) << made;
    }
  }

  std::string Cert(const std::string& name) const { return folder_.path() / (name + ".pem"); }
  std::string Key(const std::string& name) const { return folder_.path() / (name + ".key"); }
  Words Identity(const std::string& name) const {
    return {"--tls-cert", Cert(name), "--tls-key", Key(name)};
  }
  Words Trusting(const std::string& name) const { return {"--tls-ca", Cert(name)}; }

  static Finished Call(const Daemon& daemon, const Words& flags) {
    return RunProgram(daemon.Client(flags + Words{"replay", "catch-that-cow"}), "5 17");
  }

  TemporaryFolder folder_;
};

TEST_F(TlsTest, TheClientChecksTheDaemon) {
  const Daemon daemon(Identity("server"));
  EXPECT_THAT(Call(daemon, Trusting("server")), Prints("4\n"));
  EXPECT_THAT(Call(daemon, Trusting("server") + Words{"--tls-name", "puzzled.test"}),
              Prints("4\n"));
  EXPECT_THAT(Call(daemon, Trusting("server") + Words{"--tls-name", "other.test"}),
              Fails(4, "not available"));
  EXPECT_THAT(Call(daemon, Trusting("stranger")), Fails(4, "not available"));
  EXPECT_THAT(Call(daemon, {}), Fails(4, "does it want --tls?"));
}

TEST_F(TlsTest, TheDaemonChecksTheClient) {
  const Daemon daemon(Identity("server") + Trusting("client"));
  EXPECT_THAT(Call(daemon, Trusting("server") + Identity("client")), Prints("4\n"));
  EXPECT_THAT(Call(daemon, Trusting("server") + Identity("stranger")), Fails(4, "not available"));
  EXPECT_THAT(Call(daemon, Trusting("server")), Fails(4, "--tls-cert"));
}

TEST_F(TlsTest, FailedHandshakesHoldUpNothingWhenNobodyReadsTheLog) {
  const std::string address = "unix:" + folder_.path().string() + "/socket";
  const Pipe unread = MakePipe().value();
  const Process daemon(Words{BuildPath("bin/puzzled"), "--listen", address} + Identity("server"),
                       {.err = unread.write_end.get()});
  const Words list =
      Words{"--server", address, "--tls-name", "puzzled.test", "list"} + Trusting("server");
  ASSERT_TRUE(Eventually([&] { return RunPuzzle(list).status == 0; }));
  for (int i = 0; i < 1500; ++i) {
    const FileDescriptor connection = ConnectSocket(address);
    ASSERT_TRUE(WriteAll(connection.get(), "this is no TLS\n"));
    ASSERT_TRUE(AwaitHangUp(connection)) << i;
  }
  EXPECT_EQ(RunPuzzle(list).status, 0);
  std::string log;
  ReadBlock(unread.read_end.get(), 1 << 16, log);
  EXPECT_THAT(log, HasSubstr("event=library text="));
}

TEST_F(TlsTest, ABadFileIsNamed) {
  EXPECT_THAT(RunDaemon({"--tls-cert", Key("server"), "--tls-key", Key("server")}),
              Fails(2, "server.key holds no certificate"));
  EXPECT_THAT(RunDaemon({"--tls-cert", Cert("server"), "--tls-key", Key("client")}),
              Fails(2, "client.key is not the key of"));
  EXPECT_THAT(RunDaemon({"--tls-cert", Cert("server")}), Fails(2, "--tls-key"));
  EXPECT_THAT(RunPuzzle(Trusting("server") + Words{"list"}), Fails(2, "--server"));
}

TEST(Security, PlainTextBeyondLoopbackMustBeMeant) {
  for (const char* address : {"0.0.0.0:0", "[::]:0"}) {
    EXPECT_THAT(RunDaemon({"--listen", address}), Fails(2, "--allow-plaintext"));
    EXPECT_THAT(RunDaemon({"--metrics", address}), Fails(2, "--allow-plaintext"));
  }
  // 0.0.0.0 is no loopback address, but a connection to it stays on this machine.
  const Daemon daemon;
  const Words list = {"--server", "0.0.0.0" + daemon.address().substr(daemon.address().find(':')),
                      "list"};
  EXPECT_THAT(RunPuzzle(list), Fails(2, "--allow-plaintext"));
  EXPECT_EQ(RunPuzzle(list + Words{"--allow-plaintext"}).status, 0);
}

TEST(Security, ASharedDaemonLoadsNothingThatAnyoneMayWrite) {
  const TemporaryFolder folder, open;
  const auto expose = [](const fs::path& path) {
    fs::permissions(path, fs::perms::others_write, fs::perm_options::add);
  };
  const std::string file = folder.Copy(BundledPlugin("prime-path"));
  expose(file);
  expose(open.path());
  fs::create_symlink(open.Copy(BundledPlugin("hanoi")), folder.path() / "hanoi.so");
  EXPECT_THAT(RunDaemon({"--plugin-dir", open.path()}), Fails(2, "anyone may write to it"));
  EXPECT_EQ(RunPuzzle({"--plugin-dir", open.path(), "solve", "hanoi", "1"}).status, 0);

  Daemon daemon({"--plugin-dir", folder.path()});
  EXPECT_THAT(daemon.Solve(kPrimes),
              IsError(absl::StatusCode::kNotFound, "anyone may write to it"));
  EXPECT_THAT(daemon.Solve(Request("hanoi", {})),
              IsError(absl::StatusCode::kNotFound, "a folder that anyone may write to"));
  fs::permissions(file, fs::perms::others_write, fs::perm_options::remove);
  EXPECT_TRUE(Eventually([&] { return daemon.Solve(kPrimes).ok(); }));

  expose(folder.path());
  folder.Copy(BundledPlugin("remainder"));
  EXPECT_THAT(daemon.connection().ReloadPlugins().value().folder_errors(),
              ::testing::ElementsAre(HasSubstr("anyone may write")));
  EXPECT_FALSE(daemon.connection().DescribeSolver("remainder").ok());
  EXPECT_TRUE(daemon.Solve(kPrimes).ok());
}

TEST(Security, AWorkerHasNoSecretsStrayDescriptorsOrWayToGainPrivileges) {
  const Daemon daemon({"--metrics", "127.0.0.1:0"}, {"SECRET=1"});
  const pid_t worker = daemon.Workers("prime-path").at(0);
  EXPECT_EQ(ProcessFigure(worker, "NoNewPrivs"), 1);
  EXPECT_THAT(ReadFile(absl::StrCat("/proc/", worker, "/environ")), Not(HasSubstr("SECRET")));
  // The standard three, four from the daemon, and the SDK's view of its own memory.
  EXPECT_EQ(std::distance(fs::directory_iterator(absl::StrCat("/proc/", worker, "/fd")), {}), 8);
}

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
  const std::string address = daemon.AwaitAddress("metrics");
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

TEST(Completion, AsksTheProgram) {
  const auto complete = [](const std::string& line) {
    return RunProgram({"bash", "-c",
                       R"(source ../client/cli/completion.bash; COMP_LINE=$1 COMP_POINT=${#1}
        read -ra COMP_WORDS <<<"$1"; [[ $1 == *' ' ]] && COMP_WORDS+=(''); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _puzzle "$0"; echo "${COMPREPLY[*]}")",
                       BuildPath("bin/puzzle"), "puzzle " + line});
  };
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("liar"));
  EXPECT_THAT(complete("s"), Prints("solve stress\n"));
  EXPECT_THAT(complete("solve p"), Prints("pocket-cube prime-path\n"));
  EXPECT_THAT(complete("--plugin-dir " + folder.path().string() + " hint "), Prints("liar\n"));
  EXPECT_THAT(complete("solve knight-moves a1 w"), Prints("width=\n"));
  EXPECT_THAT(complete("replay knight-moves --format p"), Prints("poj1915\n"));
  EXPECT_THAT(complete("replay knight-moves --ex"), Prints("--expect --explain\n"));
  EXPECT_THAT(complete("solve --json pr"), Prints("prime-path\n"));
  EXPECT_THAT(complete("solve --timeout 5s pr"), Prints("prime-path\n"));
  EXPECT_THAT(complete("generate --count 3 pr"), Prints("prime-path\n"));
  EXPECT_THAT(complete("plugin t"), Prints("test\n"));
}

}  // namespace
}  // namespace puzzled::testing
