// One job on several replicas gives what it gives on one.

#include <csignal>
#include <fstream>
#include <set>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

// Of tests/python/puzzles/sleeper.py. No two neighbours have the same answer.
std::string SleepyCases(int count) {
  std::string cases;
  for (int number = 0; number < count; ++number) absl::StrAppend(&cases, number, "\n");
  return cases;
}

class Spread : public ::testing::Test {
 protected:
  Spread() {
    plugins_.Write("sleeper.puzzle.py", ReadFile("python/puzzles/sleeper.py"));
    for (const char* name : {"sliding-tiles", "sokoban", "water-sort"}) {
      plugins_.Copy(BundledPlugin(name));
    }
    for (size_t index = 0; index < daemons_.size(); ++index) Start(index);
  }

  std::string AddressOf(size_t index) const {
    return absl::StrCat("unix:", (folder_.path() / std::to_string(index)).string());
  }

  void Start(size_t index) {
    daemons_[index].emplace(
        Words{"--listen", AddressOf(index), "--plugin-dir", plugins_.path(), "--threads", "1"});
  }

  void Kill(size_t index) {
    daemons_[index]->Signal(SIGKILL);
    daemons_[index]->Wait();
  }

  Words OnAll(const Words& arguments) const {
    const std::string all = absl::StrJoin({AddressOf(0), AddressOf(1), AddressOf(2)}, ",");
    return Puzzle(Words{"--server", all} + arguments);
  }

  // With a private daemon, whose calls are in no replica's log.
  Finished RunAlone(const Words& arguments, const std::string& input = "") const {
    return RunPuzzle(Words{"--plugin-dir", plugins_.path()} + arguments, input);
  }

  bool Answers(size_t index, const std::string& method, size_t calls = 1) {
    return Eventually([&] {
      return CountOf(daemons_[index]->err(), "method=" + method + " solver=sleeper outcome=ok") >=
             calls;
    });
  }

  void ExpectTheSame(const Words& arguments, const std::string& input = "") {
    const Finished alone = RunAlone(arguments, input);
    EXPECT_NE(alone.out, "") << alone;
    EXPECT_EQ(RunProgram(OnAll(arguments), input), alone) << absl::StrJoin(arguments, " ");
  }

  TemporaryFolder plugins_, folder_;
  std::array<std::optional<Daemon>, 3> daemons_;
};

TEST_F(Spread, AFileOrAPipeGoesToEveryReplica) {
  const std::string cases = "Sample Input\n" + SleepyCases(150);
  ExpectTheSame({"replay", "sleeper"}, cases);
  for (size_t index = 0; index < daemons_.size(); ++index) EXPECT_TRUE(Answers(index, "Replay", 2));
  const std::string file = folder_.Write("cases", cases);
  ExpectTheSame({"replay", "sleeper", file, file, "--json"});
  ExpectTheSame({"replay", "sleeper", file, "--explain"});
}

TEST_F(Spread, ABadCaseHasTheSameEffect) {
  const std::string cases = SleepyCases(80) + "oops\n" + SleepyCases(40) + "-1\n7\n";
  ExpectTheSame({"replay", "sleeper"}, cases);
  ExpectTheSame({"replay", "sleeper", "--keep-going"}, cases);
}

TEST_F(Spread, AnswersAreCheckedAsByOne) {
  const std::string file = folder_.Write("cases", SleepyCases(100));
  const std::string right = Repeated("0 1 2 3 4\r\n5 6 7 8 9\r\n", 10);
  for (const std::string& answers :
       {right, right + "1", right.substr(0, 200), right.substr(0, 176) + "5" + right.substr(177)}) {
    ExpectTheSame({"replay", "sleeper", file, "--expect", folder_.Write("answers", answers)});
  }
  for (size_t index = 0; index < daemons_.size(); ++index) EXPECT_TRUE(Answers(index, "Replay", 4));
}

TEST_F(Spread, LevelsWithTitlesAreCutBetweenThem) {
  const std::string levels =
      RunAlone({"generate", "sokoban", "--format=xsb", "--count=4", "--seed=1"}).out;
  std::string pack;
  for (int copy = 0; copy < 1500; ++copy) absl::StrAppend(&pack, "; ", copy, "\n\n", levels);
  ExpectTheSame({"replay", "sokoban", folder_.Write("pack", pack), "--json"});
}

TEST_F(Spread, LevelsAreTheSameAndDistinct) {
  ExpectTheSame({"generate", "sleeper", "--count=60", "--seed=1", "--json"});
  for (size_t index = 0; index < daemons_.size(); ++index) {
    EXPECT_TRUE(Answers(index, "Generate", 2));
  }
  ExpectTheSame({"generate", "water-sort", "--count=20", "--steps=5-14", "--rising", "--seed=1"});
  ExpectTheSame({"generate", "sliding-tiles", "--count=300", "--steps=9", "--seed=1"});
}

TEST_F(Spread, PartsThatFindEachOthersLevelsGiveEachOnce) {
  plugins_.Write(
      "few.puzzle.py",
      absl::StrReplaceAll(ReadFile("python/puzzles/sleeper.py"),
                          {{"dice.between(0, 10**12)", "dice.between(0, 10**12) % 50"}}));
  const Finished finished =
      RunAlone({"generate", "few", "milliseconds=0", "--count=50", "--seed=1", "--timeout=1s"});
  const Words levels = LinesOf(finished.out);
  EXPECT_EQ(levels.size(), 45) << "those that take a step";
  EXPECT_EQ(std::set(levels.begin(), levels.end()).size(), levels.size());
  EXPECT_EQ(finished.status, 3);
}

TEST_F(Spread, AReplicaThatDiesOrJoinsLosesNothing) {
  const std::string file = folder_.Write("cases", SleepyCases(1500));
  for (const auto& [method, command] :
       {std::pair{"Replay", Words{"replay", "sleeper", file}},
        {"Generate", {"generate", "sleeper", "--count=800", "--seed=1"}}}) {
    Kill(2);
    Process client(OnAll(command));
    ASSERT_TRUE(Answers(0, method, 3));
    Kill(0);
    Start(2);
    EXPECT_TRUE(Answers(2, method));
    Start(0);
    const Finished finished = client.Finish();
    EXPECT_THAT(finished, Prints(command[0] == "replay" ? Repeated(SleepyCases(10), 150)
                                                        : RunProgram(OnAll(command)).out));
  }
}

TEST_F(Spread, AReplicaThatFreezesIsLeft) {
  const std::string file = folder_.Write("cases", SleepyCases(1000));
  Process replay(OnAll({"replay", "sleeper", file}));
  Process generate(OnAll({"generate", "sleeper", "--count=400", "--seed=1", "--timeout=1s"}));
  ASSERT_TRUE(Answers(0, "Replay", 3) && Answers(0, "Generate", 3));
  daemons_[0]->Freeze();
  // Sooner than gRPC's own keepalive would.
  EXPECT_TRUE(Eventually([&] { return replay.HasEnded(); }, std::chrono::seconds(40)));
  EXPECT_THAT(replay.Finish(), Prints(Repeated(SleepyCases(10), 100)));
  EXPECT_EQ(generate.Finish(), RunAlone({"generate", "sleeper", "--count=400", "--seed=1"}));
}

// The client has a hosts file of its own, in which the name gets a second address.
TEST_F(Spread, AReplicaThatJoinsALoneOneGetsWork) {
  const Words flags = {"--plugin-dir", plugins_.path(), "--threads", "1", "--listen"};
  const Daemon& first = daemons_[0].emplace(flags + Words{"127.0.0.1:0"});
  const std::string port = first.address().substr(first.address().find(':'));
  daemons_[1].emplace(flags + Words{"127.0.0.2" + port});
  const std::string hosts = folder_.Write("hosts", "127.0.0.1 pool.test\n");
  const Words with_hosts = {"unshare", "--map-root-user",
                            "--mount", "sh",
                            "-c",      R"(mount --bind "$0" /etc/hosts && exec "$@")",
                            hosts};
  Process client(with_hosts + Puzzle({"--server", "pool.test" + port, "--allow-plaintext", "replay",
                                      "sleeper", folder_.Write("cases", SleepyCases(2000))}));
  ASSERT_TRUE(Eventually([&] { return !client.out().empty(); })) << client.err();
  std::ofstream(hosts, std::ios::app) << "127.0.0.2 pool.test\n";
  EXPECT_THAT(client.Finish(), Prints(Repeated(SleepyCases(10), 200)));
  EXPECT_TRUE(Answers(1, "Replay"));
}

TEST(Parts, RunOneForEachThreadAndAFurtherOneIsRefused) {
  const TemporaryFolder plugins;
  plugins.Write("sleeper.puzzle.py", ReadFile("python/puzzles/sleeper.py"));
  Daemon daemon({"--plugin-dir", plugins.path(), "--threads", "1", "--max-queue-wait", "5m",
                 "--metrics", "127.0.0.1:0"});
  v1::GenerateRequest request;
  request.set_solver("sleeper");
  request.set_count(1'000'000);
  request.set_part(true);
  const auto call = [&](const std::stop_token& stop) {
    return daemon.connection().Generate(request, [](auto&) { return absl::OkStatus(); }, stop);
  };
  const std::array<std::jthread, 2> parts = {std::jthread(call), std::jthread(call)};
  ASSERT_TRUE(Eventually([&] { return daemon.Metric("puzzled_calls_queued") == 1; }));
  EXPECT_EQ(daemon.Metric("puzzled_calls_running"), 1);
  EXPECT_TRUE(absl::IsUnavailable(call({})));
  EXPECT_TRUE(daemon.Solve(Request("sleeper", {{"number", "3"}})).ok());
}

}  // namespace
}  // namespace puzzled::testing
