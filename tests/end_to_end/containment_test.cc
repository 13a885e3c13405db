// Whatever a plugin or a client does ends that one call.

#include <algorithm>
#include <csignal>
#include <future>
#include <list>

#include "common/units.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using absl::StatusCode;

class ContainmentTest : public ::testing::Test {
 protected:
  ContainmentTest() {
    for (const char* name : {"rogue", "babbler"}) plugins_.Copy(TestPlugin(name));
    for (const char* name : {"prime-path", "knight-moves", "hanoi"}) {
      plugins_.Copy(BundledPlugin(name));
    }
  }

  Words Flags(const Words& more = {}) const {
    return Words{"--plugin-dir", plugins_.path()} + more;
  }

  // Runs `request` while another call to the rogue is under way. That call and the next must work.
  static absl::StatusOr<v1::SolveResponse> SolveBesideOthers(Daemon& daemon,
                                                             const v1::SolveRequest& request) {
    Process bystander(daemon.Client({"replay", "rogue"}));
    bystander.Type("nothing\n");
    EXPECT_TRUE(Eventually([&] { return bystander.out() == "1\n"; }));
    absl::StatusOr<v1::SolveResponse> response = daemon.Solve(request);
    bystander.Type("nothing\n");
    EXPECT_THAT(bystander.Finish(), Prints("1\n1\n"));
    EXPECT_EQ(daemon.Solve(Rogue("nothing")).value().result().steps(), 1);
    EXPECT_EQ(daemon.Solve(Request("babbler", {})).status(), absl::OkStatus());
    return response;
  }

  // A client of knight-moves with more output than any buffer holds, and nobody reading it.
  struct StalledClient {
    StalledClient(const Daemon& daemon, const std::string& file)
        : process(daemon.Client({"replay", "knight-moves", file}), {.out = pipe.write_end.get()}) {
      std::string first;
      ReadBlock(pipe.read_end.get(), 1, first);
    }

    Finished Resume() {
      pipe.write_end = FileDescriptor();
      ReadToEnd(pipe.read_end.get());
      return process.Finish();
    }

    Pipe pipe = MakePipe().value();
    Process process;
  };

  std::string ManyKnightCases() const {
    std::string cases;
    for (int i = 0; i < 1'000'000; ++i) cases += "a1 h8\n";
    return plugins_.Write("many.in", cases);
  }

 private:
  TemporaryFolder plugins_;
};

TEST_F(ContainmentTest, ACrashIsInternalAndNamesThePluginAndTheCause) {
  Daemon daemon(Flags() + Words{"--no-sandbox"});  // For the orphan.
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"segfault", "was killed by SIGSEGV"},
      {"abort", "was killed by SIGABRT"},
      {"overflow", "was killed by SIGSEGV"},
      {"orphan", "was killed by SIGABRT"},
      {"exit", "exited with status 0"},
      {"throw", "failed: it threw an exception: on purpose \\xff!!!"},
      {"bad-text", "sent a response that is garbage, or holds text that is not UTF-8"},
      {"scribble", "sent garbage"},
      {"close", ""},
  };
  for (const auto& [deed, cause] : cases) {
    EXPECT_THAT(SolveBesideOthers(daemon, Rogue(deed)),
                IsError(StatusCode::kInternal, "the plugin rogue " + cause));
  }
  EXPECT_THAT(RunProgram(daemon.Client({"solve", "rogue", "segfault"})), Fails(4, "SIGSEGV"));
  EXPECT_THAT(RunProgram(daemon.Client({"replay", "rogue"}), "abort\n"),
              Fails(4, "<stdin>:1: the plugin rogue was killed by SIGABRT"));
  EXPECT_THAT(daemon.err(), HasSubstr("event=plugin_crashed solver=rogue"));
}

TEST_F(ContainmentTest, ABrokenProtocolIsInternal) {
  Daemon daemon(Flags());
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"silence", "ended without a result"}, {"noise", "garbage"},
      {"huge", "sent a message of 3 MiB"},   {"twice", "sent more after its result"},
      {"no-path", "path that does not fit"}, {"retry-me", "failed"},
  };
  for (const auto& [deed, cause] : cases) {
    EXPECT_THAT(SolveBesideOthers(daemon, Request("babbler", {{"deed", deed}})),
                IsError(StatusCode::kInternal, cause));
  }
}

TEST_F(ContainmentTest, TheTimeLimitIsEnforcedFromOutside) {
  Daemon daemon(Flags());
  for (v1::SolveRequest request :
       {Rogue("spin"), Rogue("sleep"), Rogue("flood"), Request("babbler", {{"deed", "progress"}}),
        Request("babbler", {{"deed", "begin-work"}})}) {
    *request.mutable_limits()->mutable_timeout() = ToProto(std::chrono::milliseconds(50));
    const v1::SolveResult result = SolveBesideOthers(daemon, request).value().result();
    EXPECT_EQ(result.outcome(), v1::OUTCOME_LIMIT);
    EXPECT_EQ(result.limit(), v1::LIMIT_TIME);
  }
  EXPECT_THAT(RunProgram(daemon.Client({"replay", "rogue", "--timeout", "50ms"}), "spin\n"),
              Fails(3, "<stdin>:1: the time limit of 50ms was reached"));
}

TEST_F(ContainmentTest, EachCaseOfAReplayHasTheWholeTimeLimit) {
  // Together they take longer than the limit and the daemon's margin.
  EXPECT_THAT(RunPuzzle(Flags({"replay", "rogue", "--threads", "1", "--timeout", "1s"}),
                        Repeated("nap\n", 100)),
              Prints(Repeated("1\n", 100)));
}

TEST_F(ContainmentTest, TheMemoryLimitIsEnforcedFromOutside) {
  Daemon daemon(Flags({"--max-memory", "64M"}));
  for (const char* deed : {"hoard", "grab"}) {
    const v1::SolveResult result = SolveBesideOthers(daemon, Rogue(deed)).value().result();
    EXPECT_EQ(result.outcome(), v1::OUTCOME_LIMIT);
    EXPECT_EQ(result.limit(), v1::LIMIT_MEMORY);
  }
}

TEST_F(ContainmentTest, APluginsOutputGoesToTheLogAndNotMuchOfIt) {
  Daemon daemon(Flags());
  EXPECT_EQ(SolveBesideOthers(daemon, Rogue("chatter")).value().result().steps(), 1);
  EXPECT_THAT(daemon.err(), HasSubstr("event=plugin_output solver=rogue text=xxx"));
  EXPECT_LT(daemon.err().size(), 100'000);
}

TEST_F(ContainmentTest, AWorkerDoesNotSeeTheDaemonsEnvironment) {
  Daemon daemon(Flags(), {"HOME=/secret"});
  EXPECT_EQ(daemon.Solve(Rogue("environment")).value().path(0).state(), "[]");
}

TEST_F(ContainmentTest, CancellingStopsASearchAndKillsAWorkerThatIgnoresIt) {
  for (const bool cooperates : {true, false}) {
    Daemon daemon(Flags({"--max-calls", "1"}));
    Process client(daemon.Client({"solve", "rogue", cooperates ? "dawdle" : "spin"}));
    const pid_t worker = daemon.AwaitBusyWorkers("rogue")[0];
    client.Signal(SIGINT);
    EXPECT_TRUE(daemon.Solve(kLongSolve).ok());  // It waits for the only place.
    EXPECT_EQ(IsRunning(worker), cooperates);
  }
}

TEST_F(ContainmentTest, RestartsBackOff) {
  Daemon daemon(Flags());
  const Clock::time_point start = Clock::now();
  for (int i = 0; i < 6; ++i) ASSERT_FALSE(daemon.Solve(Rogue("abort")).ok());
  // Only a lower bound, which no slow machine can break: the first two waits are 10 and 20 ms.
  EXPECT_GE(Clock::now() - start, std::chrono::milliseconds(30));
  EXPECT_TRUE(daemon.Solve(Rogue("nothing")).ok());
}

TEST_F(ContainmentTest, AnIdleWorkerThatDiesCostsNoCall) {
  Daemon daemon(Flags());
  const pid_t worker = daemon.Workers("prime-path").at(0);
  kill(worker, SIGKILL);
  ASSERT_TRUE(Eventually([&] { return !IsRunning(worker); }));
  EXPECT_EQ(daemon.Solve(kPrimes).value().result().steps(), 6);
}

TEST_F(ContainmentTest, WorkersStayWarmAndThenRetire) {
  Daemon warm(Flags());
  const std::vector<pid_t> workers = warm.Workers("prime-path");
  for (int i = 0; i < 5; ++i) ASSERT_TRUE(warm.Solve(kPrimes).ok());
  EXPECT_EQ(warm.Workers("prime-path"), workers);

  Daemon daemon(Flags({"--max-idle-time", "50ms"}));
  EXPECT_TRUE(Eventually([&] { return ChildrenOf(daemon.pid()).empty(); }));
  EXPECT_TRUE(daemon.Solve(kPrimes).ok());
}

TEST_F(ContainmentTest, ASlowSolverLeavesRoomForOthersAndItsExcessIsRefused) {
  Daemon daemon(Flags({"--max-calls", "4", "--max-queue", "0"}));
  std::list<Process> slow;
  for (int i = 0; i < 3; ++i) slow.emplace_back(daemon.Client({"solve", "rogue", "dawdle"}));
  daemon.AwaitBusyWorkers("rogue", 3);
  EXPECT_THAT(daemon.Solve(Rogue("dawdle")), IsError(StatusCode::kUnavailable, "--max-queue 0"));
  EXPECT_EQ(daemon.Solve(kLongSolve).value().result().steps(), kLongSolveSteps);
}

TEST_F(ContainmentTest, AClientThatStopsReadingGivesWayToOneThatWaits) {
  Daemon daemon(Flags({"--max-calls", "1", "--max-queue-wait", "1m"}));
  StalledClient stalled(daemon, ManyKnightCases());
  EXPECT_EQ(daemon.Solve(kLongSolve).value().result().steps(), kLongSolveSteps);
  EXPECT_THAT(stalled.Resume(), Fails(3, "kept a worker waiting while other calls needed it"));
}

TEST_F(ContainmentTest, AClientThatStallsIsDroppedEvenAfterItsWorkerWasKilled) {
  Daemon daemon(Flags({"--max-calls", "1", "--max-memory", "16M", "--max-queue-wait", "4m"}));
  Process stalled(daemon.Client({"replay", "rogue"}));
  stalled.Type("leave-hoarder\n");
  ASSERT_TRUE(Eventually([&] { return stalled.out() == "1\n"; }));
  ASSERT_TRUE(Eventually([&] { return daemon.Workers("rogue").empty(); }));
  EXPECT_EQ(daemon.Solve(kLongSolve).status(), absl::OkStatus());
  EXPECT_THAT(stalled.Wait(), Fails(3, "while other calls needed it", "1\n"));
}

TEST_F(ContainmentTest, AClientThatStallsLosesItsWorker) {
  Daemon daemon(Flags({"--max-client-wait", "300ms"}));
  StalledClient stalled(daemon, ManyKnightCases());
  EXPECT_TRUE(Eventually([&] { return daemon.Workers("knight-moves").empty(); }));
  EXPECT_THAT(stalled.Resume(), Fails(3, "--max-client-wait 300ms"));

  Process silent(daemon.Client({"replay", "prime-path"}));
  EXPECT_THAT(silent.Wait(), Fails(3, "--max-client-wait 300ms"));
}

}  // namespace
}  // namespace puzzled::testing
