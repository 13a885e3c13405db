// A small call is answered, and a long one gets its turn, whatever the other clients are doing.

#include <sys/resource.h>

#include <future>
#include <optional>

#include "absl/algorithm/container.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

// A daemon with one regular place.
class FairnessTest : public ::testing::Test {
 protected:
  void Start(const Words& flags) {
    plugins_.Copy(TestPlugin("rogue"));
    for (const char* name : {"hanoi", "catch-that-cow"}) plugins_.Copy(BundledPlugin(name));
    daemon_.emplace(Words{"--plugin-dir", plugins_.path(), "--max-calls", "1", "--timeout", "5m",
                          "--metrics", "127.0.0.1:0"} +
                    flags);
  }

  // Returns the worker of the search that holds it.
  pid_t TakeThePlace() {
    holder_.emplace(daemon_->Client({"solve", "rogue", "dawdle"}));
    return daemon_->AwaitBusyWorkers("rogue")[0];
  }

  bool AwaitQueued(int calls) {
    return Eventually([&] { return daemon_->Metric("puzzled_calls_queued") == calls; });
  }

  TemporaryFolder plugins_;
  std::optional<Daemon> daemon_;
  std::optional<Process> holder_;
};

TEST_F(FairnessTest, SmallCallsAreAnsweredBesideALongSearchOfTheSameSolver) {
  Start({"--max-queue-wait", "1s"});
  TakeThePlace();
  for (int i = 0; i < 20; ++i) EXPECT_EQ(daemon_->Solve(Rogue("nothing"))->result().steps(), 1);
  EXPECT_EQ(RunProgram(daemon_->Client({"hint", "rogue", "nothing"})).status, 0);
  EXPECT_THAT(RunProgram(daemon_->Client({"replay", "rogue", plugins_.Write("in", "nothing\n")})),
              Prints("1\n"));
  EXPECT_THAT(daemon_->Solve(kLongSolve),
              IsError(absl::StatusCode::kUnavailable, "--max-queue-wait 1s"));
  EXPECT_FALSE(holder_->HasEnded());
}

TEST_F(FairnessTest, ACallThatOutrunsItsTrialLosesAndRepeatsNothing) {
  Start({"--max-queue-wait", "4m"});
  const v1::SolveRequest long_path = Request("catch-that-cow", {{"from", "90000"}, {"to", "0"}});
  const Words explore = daemon_->Client({"explore", "hanoi", "11"});
  const Finished census = RunProgram(explore);
  TakeThePlace();

  auto solved = std::async(std::launch::async, [&] { return daemon_->Solve(long_path); });
  Process explorer(explore);
  ASSERT_TRUE(AwaitQueued(2));
  Process typist(daemon_->Client({"replay", "catch-that-cow"}));
  typist.Type("5 17\n17 ");
  ASSERT_TRUE(AwaitQueued(3));
  typist.Type("5\n");
  holder_.reset();

  EXPECT_THAT(typist.Finish(), Prints("4\n12\n"));
  EXPECT_EQ(solved.get().value().path_size(), 90'001);
  EXPECT_EQ(explorer.Wait(), census);
}

TEST_F(FairnessTest, AReplayThatTricklesGivesWayToALongCall) {
  Start({"--max-queue-wait", "4m"});
  Process trickler(daemon_->Client({"replay", "catch-that-cow"}));
  trickler.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return trickler.out() == "4\n"; }));
  auto solved = std::async(std::launch::async, [&] { return daemon_->Solve(kLongSolve); });
  EXPECT_TRUE(Eventually([&] {
    trickler.Type(" ");
    return solved.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
  }));
  EXPECT_THAT(trickler.Finish(), Fails(3, "while other calls needed it", "4\n"));
  EXPECT_EQ(solved.get().value().result().steps(), kLongSolveSteps);
}

TEST(Fairness, LongSearchesLoseTheirPriorityOnceTheyOutnumberTheThreads) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", plugins.path(), "--threads", "1"});
  const int usual = getpriority(PRIO_PROCESS, daemon.pid());
  const auto is_lowered = [&](pid_t pid) { return getpriority(PRIO_PROCESS, pid) > usual; };
  {
    const Process first(daemon.Client({"solve", "rogue", "dawdle"}));
    const pid_t searcher = daemon.AwaitBusyWorkers("rogue")[0];
    EXPECT_FALSE(is_lowered(searcher));
    const Process second(daemon.Client({"solve", "rogue", "dawdle"}));
    for (const pid_t worker : daemon.AwaitBusyWorkers("rogue", 2)) {
      EXPECT_TRUE(Eventually([&] { return is_lowered(worker); }));
    }
  }
  ASSERT_TRUE(daemon.Solve(Rogue("nothing")).ok());
  EXPECT_FALSE(absl::c_all_of(daemon.Workers("rogue"), is_lowered)) << "it needs a new worker";
}

TEST(Fairness, AnIdleReplayLendsItsThreads) {
  Daemon daemon({"--threads", "4"});
  Process idle(daemon.Client({"replay", "catch-that-cow"}));
  idle.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return idle.out() == "4\n"; }));
  EXPECT_TRUE(Eventually([&] { return daemon.Solve(kPrimes)->result().limits().threads() == 4; }));
  idle.Type("17 5\n");
  EXPECT_THAT(idle.Finish(), Prints("4\n12\n"));
}

}  // namespace
}  // namespace puzzled::testing
