// What a plugin can reach outside its own process, with and without the sandbox.

#include <csignal>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

namespace fs = std::filesystem;
using absl::StatusCode;

std::string WithoutLandlock() { return BuildPath("tests/without_landlock"); }

// The parameter says whether the kernel has Landlock, which the lesser confinement does without.
class ConfinementTest : public ::testing::TestWithParam<bool> {
 protected:
  ConfinementTest() {
    plugins_.Copy(TestPlugin("rogue"));
    daemon_.emplace(Words{"--plugin-dir", plugins_.path(), "--max-memory", "64M", "--no-sandbox"},
                    GetParam() ? Words{} : Words{WithoutLandlock()});
  }

  static bool AllEnd(const std::vector<pid_t>& processes) {
    return Eventually([&] { return absl::c_none_of(processes, IsRunning); });
  }

  TemporaryFolder plugins_;
  std::optional<Daemon> daemon_;
};

TEST_P(ConfinementTest, APluginCannotSignalTheDaemon) {
  EXPECT_EQ(daemon_->Solve(Rogue("signal")).status(), absl::OkStatus());
  EXPECT_EQ(daemon_->Solve(Rogue("nothing")).status(), absl::OkStatus());
}

TEST_P(ConfinementTest, ChildrenAndSharedMappingsCountAsMemory) {
  for (const char* deed : {"hoard-in-child", "hoard-shared"}) {
    EXPECT_EQ(daemon_->Solve(Rogue(deed)).value().result().limit(), v1::LIMIT_MEMORY) << deed;
  }
}

TEST_P(ConfinementTest, ThreadsAreCounted) {
  EXPECT_THAT(daemon_->Solve(Rogue("threads")),
              IsError(StatusCode::kInternal, "started too many threads"));
}

TEST_P(ConfinementTest, WhatIsLeftRunningAfterACallIsEnded) {
  for (const char* deed : {"leave-thread", "leave-child"}) {
    ASSERT_EQ(daemon_->Solve(Rogue(deed)).status(), absl::OkStatus());
    EXPECT_TRUE(AllEnd(DescendantsOf(daemon_->pid()))) << deed;
  }
}

TEST_P(ConfinementTest, NothingOutlivesTheDaemon) {
  const Process client(daemon_->Client({"solve", "rogue", "hide-child"}));
  std::vector<pid_t> processes;
  ASSERT_TRUE(Eventually([&] {
    processes = DescendantsOf(daemon_->pid());
    const auto spins = [](pid_t pid) { return BusyTime(pid) > std::chrono::milliseconds(150); };
    return processes.size() > 1 && absl::c_any_of(processes, spins);
  }));
  daemon_->Signal(SIGKILL);
  EXPECT_TRUE(AllEnd(processes));
}

INSTANTIATE_TEST_SUITE_P(Landlock, ConfinementTest, ::testing::Bool(),
                         ::testing::PrintToStringParamName());

TEST(Sandbox, TakesAwayTheNetworkFilesAndPrograms) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  const auto reach = [&](const Words& flags) {
    Daemon daemon(Words{"--plugin-dir", plugins.path()} + flags);
    EXPECT_EQ(daemon.Solve(Rogue("signal")).status(), absl::OkStatus());
    return daemon.Solve(Rogue("reach:" + plugins.Write("file", "secret"))).value().path(0).state();
  };
  EXPECT_EQ(reach({"--sandbox"}), "[]");
  EXPECT_EQ(reach({}), "[]");
  EXPECT_EQ(reach({"--no-sandbox"}), "[network,unix,read,write,create,program,]");
  EXPECT_THAT(RunPuzzle({"--sandbox", "--plugin-dir", plugins.path(), "solve", "rogue",
                         "reach:" + plugins.Write("file", "")}),
              Fails(0, "rogue: the sandbox refused it a file", "    []\nup  []\n1 step\n"));
}

TEST(Sandbox, IsNamedWhereItIsTheCauseAndOnlyThere) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  Daemon daemon({"--plugin-dir", plugins.path()});
  EXPECT_THAT(daemon.Solve(Rogue("orphan")), IsError(StatusCode::kInternal, "--no-sandbox"));
  for (const char* deed : {"abort", "segfault", "exit", "throw"}) {
    EXPECT_THAT(std::string(daemon.Solve(Rogue(deed)).status().message()),
                ::testing::AllOf(HasSubstr("the plugin rogue"), Not(HasSubstr("sandbox"))));
  }
}

// In a network of its own, so that nothing else can reach the wildcard address.
Words Unreachable(const Words& command) {
  return Words{"unshare", "--map-root-user", "--net"} + command;
}

TEST(Sandbox, IsTheDefaultOfAGatewayBeyondLoopback) {
  const Words web = {"--allow-plaintext", "web", "--listen", "0.0.0.0:0"};
  for (const Words& flags : {Words{}, Words{"--no-sandbox"}}) {
    const Process gateway(Unreachable(Puzzle(flags + web)));
    AwaitAddress(gateway, "listening");
    const pid_t worker = DescendantsOf(gateway.pid()).back();
    const std::string command = ReadFile(absl::StrCat("/proc/", worker, "/cmdline"));
    EXPECT_THAT(command, HasSubstr("puzzled-worker"));
    EXPECT_EQ(absl::StrContains(command, "--sandbox"), flags.empty());
  }
}

TEST(Sandbox, WhereThereIsNoneOnlyThisMachineIsServedUnasked) {
  Daemon local({}, {WithoutLandlock()});
  EXPECT_TRUE(local.Solve(kPrimes).ok());
  EXPECT_THAT(local.err(), HasSubstr("event=no_sandbox error=\"the kernel has no Landlock"));
  const Words everywhere = {"--allow-plaintext", "--listen", "0.0.0.0:0"};
  for (const Words& program : {Words{BuildPath("bin/puzzled")}, Puzzle({"web"})}) {
    const Words command = Unreachable(Words{WithoutLandlock()} + program + everywhere);
    EXPECT_THAT(RunProgram(command), Fails(4, "--no-sandbox does without it"));
    EXPECT_NO_THROW(AwaitAddress(Process(command + Words{"--no-sandbox"}), "listening"));
  }
}

TEST(Sandbox, IsRefusedWhereTheKernelCannotGiveIt) {
  for (const Words& command :
       {Words{BuildPath("bin/puzzled"), "--listen", "127.0.0.1:0"}, Puzzle({"list"})}) {
    EXPECT_THAT(RunProgram(Words{WithoutLandlock()} + command + Words{"--sandbox"}),
                Fails(4, "--sandbox cannot be had: the kernel has no Landlock"));
  }
  EXPECT_THAT(RunPuzzle({"--sandbox", "--server", "127.0.0.1:1", "list"}), Fails(2, "--sandbox"));
}

TEST(Sandbox, EveryBundledPluginKeepsTheContractInIt) {
  int plugins = 0;
  for (const auto& file : fs::directory_iterator(BundledPlugin("").parent_path())) {
    const Finished finished = RunPuzzle({"--sandbox", "plugin", "test", file.path()});
    EXPECT_THAT(finished, Prints(finished.out));
    ++plugins;
  }
  EXPECT_GE(plugins, 9);
}

TEST(Sandbox, KeepsTablesOnDiskWhereNoPluginReachesThem) {
  const TemporaryFolder cache;
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  plugins.Copy(BundledPlugin("pocket-cube"));
  Daemon daemon({"--sandbox", "--plugin-dir", plugins.path()},
                {"XDG_CACHE_HOME=" + cache.path().string()});
  v1::SolveRequest request = Request("pocket-cube", {{"scramble", "R U F"}});
  request.set_strategy("derived-table");
  EXPECT_EQ(daemon.Solve(request).value().result().steps(), 3);
  const std::string table = fs::directory_iterator(cache.path() / "puzzled")->path();
  EXPECT_EQ(daemon.Solve(Rogue("reach:" + table)).value().path(0).state(), "[]");
}

}  // namespace
}  // namespace puzzled::testing
