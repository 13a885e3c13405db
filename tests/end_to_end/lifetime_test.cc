// How the programs start and stop, and that they leave nothing behind.

#include <sys/stat.h>

#include <array>
#include <csignal>
#include <thread>

#include "absl/strings/str_cat.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

class PrivateDaemonTest : public ::testing::TestWithParam<int> {};

TEST_P(PrivateDaemonTest, GoesWithItsClientEvenWhileAWorkerSpins) {
  const TemporaryFolder plugins, scratch;
  plugins.Copy(TestPlugin("rogue"));
  plugins.Copy(BundledPlugin("prime-path"));
  Process client(Words{"env", "TMPDIR=" + scratch.path().string(),
                       "XDG_RUNTIME_DIR=" + scratch.path().string()} +
                 Puzzle({"--plugin-dir", plugins.path(), "solve", "rogue", "spin"}));
  std::vector<pid_t> daemons, workers;
  ASSERT_TRUE(Eventually([&] {
    daemons = ChildrenOf(client.pid());
    if (!daemons.empty()) workers = ChildrenOf(daemons[0]);
    return !workers.empty() && BusyTime(workers[0]) > std::chrono::milliseconds(150);
  }));
  EXPECT_EQ(workers.size(), 1) << "it loads only the plugin that it needs";

  client.Signal(GetParam());
  EXPECT_EQ(client.Wait().status, 128 + GetParam());
  EXPECT_TRUE(Eventually([&] { return !IsRunning(daemons[0]) && !IsRunning(workers[0]); }));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

INSTANTIATE_TEST_SUITE_P(Signals, PrivateDaemonTest,
                         ::testing::Values(SIGINT, SIGTERM, SIGHUP, SIGKILL));

TEST(Lifetime, APrivateDaemonIsGoneBeforeItsClientExits) {
  Process client(Puzzle({"replay", "catch-that-cow"}));
  client.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return client.out() == "4\n"; }));
  const pid_t daemon = ChildrenOf(client.pid()).at(0);
  const pid_t worker = ChildrenOf(daemon).at(0);
  EXPECT_EQ(client.Finish().status, 0);
  EXPECT_FALSE(IsRunning(daemon));
  EXPECT_FALSE(IsRunning(worker));
}

class PausedClientTest : public ::testing::Test {
 protected:
  Words Replay() const {
    return Words{"env", "LD_PRELOAD=" + BuildPath("tests/libclock_skip.so").string(),
                 "ASAN_OPTIONS=verify_asan_link_order=0", "CLOCK_SKIP_FILE=" + skipped_} +
           Puzzle({"replay", "catch-that-cow"});
  }

  // A timer that does nothing gives no condition to wait for, so each step is given a moment.
  void SkipTenMinutes() const {
    for (int minutes = 2; minutes <= 10; minutes += 2) {
      std::filesystem::resize_file(skipped_, 60UL * minutes);
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }

  const TemporaryFolder folder_;
  const std::string skipped_ = folder_.Write("skipped", "");
};

TEST_F(PausedClientTest, LosesNothingBehindAPager) {
  Pipe pager = MakePipe().value();
  Process client(Replay() + Words{folder_.Write("cases", Repeated("5 17\n", 100'000))},
                 {.out = pager.write_end.get()});
  pager.write_end = FileDescriptor();
  std::string out;
  ASSERT_TRUE(ReadBlock(pager.read_end.get(), 2, out));
  SkipTenMinutes();
  out += ReadToEnd(pager.read_end.get());
  EXPECT_THAT(client.Wait(), Prints(""));
  EXPECT_TRUE(out == Repeated("4\n", 100'000));
}

TEST_F(PausedClientTest, GoesOnAfterCtrlZ) {
  Process client(Replay());
  client.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return client.out() == "4\n"; }));
  client.Freeze();
  SkipTenMinutes();
  client.Signal(SIGCONT);
  client.Type("17 5\n");
  EXPECT_THAT(client.Finish(), Prints("4\n12\n"));
}

TEST(Lifetime, AClientWhoseDaemonDiesFails) {
  Process client(Puzzle({"replay", "catch-that-cow"}));
  client.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return client.out() == "4\n"; }));
  kill(ChildrenOf(client.pid()).at(0), SIGKILL);
  EXPECT_THAT(client.Wait(), Fails(4, "the private daemon is not available", "4\n"));
}

TEST(Lifetime, WorkersDieWithTheDaemon) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  plugins.Copy(BundledPlugin("prime-path"));
  Daemon daemon({"--plugin-dir", plugins.path()});
  const Process client(daemon.Client({"solve", "rogue", "spin"}));
  const pid_t busy = daemon.AwaitBusyWorkers("rogue")[0];
  const pid_t idle = daemon.Workers("prime-path").at(0);
  daemon.Signal(SIGKILL);
  EXPECT_TRUE(Eventually([&] { return !IsRunning(busy) && !IsRunning(idle); }));
}

TEST(Lifetime, SigtermLetsCallsFinishAndRefusesNewOnes) {
  Daemon daemon({"--grace", "5m"});
  Process client(daemon.Client({"replay", "catch-that-cow"}));
  client.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return client.out() == "4\n"; }));
  daemon.Signal(SIGTERM);
  EXPECT_TRUE(Eventually([&] { return absl::IsUnavailable(daemon.Solve(kPrimes).status()); }));
  client.Type("17 5\n");
  EXPECT_THAT(client.Finish(), Prints("4\n12\n"));
  EXPECT_EQ(daemon.Wait().status, 0);
}

TEST(Lifetime, ACallThatOutlastsTheGraceIsToldToRetryAndIsNoCrash) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", plugins.path(), "--grace", "10ms"});
  const Process client(daemon.Client({"solve", "rogue", "spin"}));
  daemon.AwaitBusyWorkers("rogue");
  daemon.Signal(SIGTERM);
  EXPECT_THAT(daemon.Wait().err,
              ::testing::AllOf(HasSubstr("outcome=unavailable"), Not(HasSubstr("plugin_crashed"))));
}

TEST(Lifetime, ASecondSignalEndsTheGracePeriod) {
  Daemon daemon({"--grace", "1h"});
  Process client(daemon.Client({"replay", "catch-that-cow"}));
  client.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return client.out() == "4\n"; }));
  daemon.Signal(SIGINT);
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(daemon.err(), "event=stopping"); }));
  EXPECT_FALSE(daemon.HasEnded());
  daemon.Signal(SIGINT);
  EXPECT_EQ(daemon.Wait().status, 0);
}

TEST(Lifetime, AClientWithATimeLimitGivesUpOnAFrozenDaemon) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", plugins.path()});
  Process under_way(daemon.Client({"replay", "rogue", "--timeout", "1s"}));
  under_way.Type("nothing\n");
  ASSERT_TRUE(Eventually([&] { return under_way.out() == "1\n"; }));
  daemon.Freeze();
  EXPECT_THAT(RunProgram(daemon.Client({"solve", "rogue", "nothing", "--timeout", "1s"})),
              Fails(4, "it has not answered for 3s"));
  EXPECT_THAT(under_way.Wait(), Fails(4, "it has not answered for 3s", "1\n"));
}

TEST(Lifetime, AClientWithATimeLimitLeavesAFrozenReplicaForAnother) {
  const Words flags = {"--metrics", "127.0.0.1:0"};
  std::array<Daemon, 2> replicas = {Daemon(flags), Daemon(flags)};
  const std::string server = replicas[0].address() + "," + replicas[1].address();
  Process client(Puzzle({"--server", server, "replay", "catch-that-cow", "--timeout", "1s"}));
  client.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return client.out() == "4\n"; }));
  const auto has_the_call = [](Daemon& daemon) {
    return daemon.Metric("puzzled_calls_running") > 0;
  };
  (has_the_call(replicas[0]) ? replicas[0] : replicas[1]).Freeze();
  client.Type("17 5\n");
  // Sooner than gRPC's own keepalive would.
  EXPECT_TRUE(Eventually([&] { return client.out() == "4\n12\n"; }, std::chrono::seconds(30)));
}

TEST(Lifetime, AClientWithATimeLimitWaitsForItsTurnAtABusyDaemon) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", plugins.path(), "--max-calls", "1", "--max-queue-wait", "1m"});
  const Process first(daemon.Client({"solve", "rogue", "dawdle", "--timeout", "5s"}));
  daemon.AwaitBusyWorkers("rogue");
  EXPECT_THAT(RunProgram(daemon.Client({"solve", "rogue", "dawdle", "--timeout", "100ms"})),
              Fails(3, "the time limit of 100ms was reached"));
}

TEST(Lifetime, SigtermEndsTheDaemonDespiteAFrozenClient) {
  const TemporaryFolder folder;
  Daemon daemon({"--grace", "100ms", "--max-path", "100000000", "--listen",
                 "unix:" + folder.path().string() + "/socket"});
  Process client(
      daemon.Client({"solve", "catch-that-cow", "50000000", "0", "--max-path", "50000000"}));
  const pid_t worker = daemon.AwaitBusyWorkers("catch-that-cow")[0];
  client.Freeze();
  ASSERT_TRUE(Eventually([&] {
    return absl::StrContains(ReadFile("/proc/" + std::to_string(worker) + "/stat"), ") S ");
  }));
  daemon.Signal(SIGTERM);
  EXPECT_EQ(daemon.Wait().status, 0);
  EXPECT_FALSE(IsRunning(worker));
}

TEST(Lifetime, ASecondDaemonOnABusyAddressFailsAndLeavesTheFirstAlone) {
  const TemporaryFolder folder;
  for (const std::string& address :
       {std::string("127.0.0.1:0"), "unix:" + folder.path().string() + "/socket"}) {
    Daemon first({"--listen", address});
    EXPECT_THAT(RunDaemon({"--listen", first.address()}),
                Fails(4, "cannot listen on " + first.address() + ": it is in use"));
    EXPECT_EQ(RunProgram(first.Client({"list"})).status, 0);
  }
}

TEST(Lifetime, ASocketsPathMayHaveTheMarksOfAUri) {
  const TemporaryFolder folder;
  const std::filesystem::path socket = folder.path() / "a#b?c%41";
  const Daemon daemon({"--listen", "unix:" + socket.string()});
  EXPECT_TRUE(is_socket(socket));
  EXPECT_EQ(RunPuzzle({"--server", "unix:" + socket.string(), "list"}).status, 0);
}

TEST(Lifetime, ANameIsServedAtAllItsAddressesOrAtNone) {
  for (const std::string taken : {"127.0.0.1", "[::1]"}) {
    const Daemon first({"--listen", taken + ":0"});
    const std::string name = "localhost" + first.address().substr(taken.size());
    for (const char* flag : {"--listen", "--metrics"}) {
      EXPECT_THAT(RunDaemon({flag, name}),
                  Fails(4, absl::StrCat(name, ": it is in use at ", taken)));
    }
  }
  const Daemon daemon({"--listen", "localhost:0"});
  const std::string port = daemon.address().substr(daemon.address().find(':'));
  for (const std::string host : {"127.0.0.1", "[::1]"}) {
    EXPECT_EQ(RunPuzzle({"--server", host + port, "list"}).status, 0) << host;
  }
}

TEST(Lifetime, AStaleSocketDoesNotBlockAStartAndANewOneIsPrivate) {
  const TemporaryFolder folder;
  const std::filesystem::path socket = folder.path() / "socket";
  {
    const Daemon killed({"--listen", "unix:" + socket.string()});
  }
  ASSERT_TRUE(std::filesystem::exists(socket));
  Daemon daemon({"--listen", "unix:" + socket.string()});
  EXPECT_TRUE(daemon.Solve(kPrimes).ok());
  EXPECT_EQ(std::filesystem::status(socket).permissions(), std::filesystem::perms::owner_all);
}

TEST(Lifetime, TheDaemonRefusesBadFlags) {
  const std::string program = BuildPath("bin/puzzled");
  EXPECT_THAT(RunDaemon({"--listen", "127.0.0.1"}), Fails(2, "neither HOST:PORT nor unix:PATH"));
  EXPECT_THAT(RunDaemon({"--listen", "unix:" + program}), Fails(2, "is not a socket"));
  EXPECT_THAT(RunDaemon({"--plugin-dir", "no-such-folder"}), Fails(2, "no-such-folder"));
  EXPECT_THAT(RunDaemon({"--max-calls", "0"}), Fails(2, "--max-calls"));
}

}  // namespace
}  // namespace puzzled::testing
