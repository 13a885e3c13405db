// Plugins that come, change and go under a running daemon.

#include <atomic>
#include <future>

#include "absl/strings/str_replace.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

namespace fs = std::filesystem;

// The rogue, built to name its states with another letter.
std::string Edition(char letter) {
  return absl::StrReplaceAll(ReadFile(TestPlugin("rogue")),
                             {{"edition-A", std::string("edition-") + letter}});
}

// The letter of the rogue that answers, or the error.
std::string ServedEdition(Daemon& daemon) {
  const absl::StatusOr<v1::SolveResponse> response = daemon.Solve(Rogue("nothing"));
  return response.ok() ? response->path(0).state().substr(0, 1) : response.status().ToString();
}

v1::Plugin FirstPlugin(Daemon& daemon) {
  const v1::ListPluginsResponse status = daemon.connection().ListPlugins().value();
  return status.plugins().empty() ? v1::Plugin() : status.plugins(0);
}

class HotPluginsTest : public ::testing::Test {
 protected:
  bool ComesToServe(const std::string& edition) {
    return Eventually([&] { return ServedEdition(daemon_) == edition; });
  }

  TemporaryFolder folder_, elsewhere_;
  const fs::path rogue_ = folder_.path() / "rogue.so";
  Daemon daemon_{{"--plugin-dir", folder_.path(), "--max-load-time", "2s"}};
};

TEST_F(HotPluginsTest, ServesWhatArrivesByAnyMeansWithoutAGap) {
  EXPECT_THAT(daemon_.Solve(Rogue("nothing")), IsError(absl::StatusCode::kNotFound, "rogue"));
  WriteFile(rogue_, Edition('A'));
  ASSERT_TRUE(ComesToServe("A"));

  std::atomic<bool> done = false;
  auto failures = std::async(std::launch::async, [&] {
    std::string errors;
    while (!done) {
      if (const std::string edition = ServedEdition(daemon_); edition.size() > 1) errors = edition;
    }
    return errors;
  });
  WriteFile(rogue_, Edition('B'));  // cp
  EXPECT_TRUE(ComesToServe("B"));
  fs::rename(elsewhere_.Write("new", Edition('C')), rogue_);  // mv
  EXPECT_TRUE(ComesToServe("C"));
  const std::string linked = Edition('D');
  fs::remove(rogue_);  // A linker
  WriteFile(rogue_, linked);
  EXPECT_TRUE(ComesToServe("D"));
  for (const char letter : {'E', 'F'}) {  // A swapped link
    fs::create_symlink(elsewhere_.Write({letter}, Edition(letter)), folder_.path() / "link");
    fs::rename(folder_.path() / "link", rogue_);
    EXPECT_TRUE(ComesToServe({letter}));
  }
  done = true;
  EXPECT_EQ(failures.get(), "");
  EXPECT_TRUE(Eventually([&] {
    const std::vector<pid_t> workers = daemon_.Workers("rogue");
    return std::all_of(workers.begin(), workers.end(), [&](pid_t pid) {
      return absl::StrContains(ReadFile("/proc/" + std::to_string(pid) + "/cmdline"),
                               FirstPlugin(daemon_).build());
    });
  })) << "workers of old builds must retire";
}

TEST_F(HotPluginsTest, ReloadWaitsForTheResult) {
  for (const char letter : {'A', 'B', 'C'}) {
    WriteFile(rogue_, Edition(letter));
    const Finished reload = RunProgram(daemon_.Client({"plugin", "reload"}));
    EXPECT_EQ(reload.status, 0);
    EXPECT_THAT(reload.out, HasSubstr("rogue  serving  " +
                                      RunProgram({"sha256sum", rogue_}).out.substr(0, 16)));
    EXPECT_EQ(ServedEdition(daemon_), std::string{letter});
  }
  fs::remove(rogue_);
  EXPECT_THAT(RunProgram(daemon_.Client({"plugin", "reload"})), Prints(""));
  EXPECT_THAT(ServedEdition(daemon_), HasSubstr("NOT_FOUND"));
}

TEST_F(HotPluginsTest, ACallFinishesOnItsOwnBuildThroughReplacementAndRemoval) {
  WriteFile(rogue_, Edition('A'));
  ASSERT_TRUE(ComesToServe("A"));
  Process call(daemon_.Client({"replay", "rogue"}));
  call.Type("nothing\n");
  ASSERT_TRUE(Eventually([&] { return call.out() == "1\n"; }));
  const pid_t worker = daemon_.Workers("rogue").at(0);

  WriteFile(rogue_, Edition('B'));
  ASSERT_TRUE(ComesToServe("B"));
  fs::remove(rogue_);
  ASSERT_TRUE(Eventually([&] { return daemon_.Workers("rogue") == std::vector{worker}; }));
  EXPECT_THAT(ServedEdition(daemon_), HasSubstr("NOT_FOUND"));

  call.Type("nothing\n");
  EXPECT_THAT(call.Finish(), Prints("1\n1\n"));
  EXPECT_TRUE(Eventually([&] { return ChildrenOf(daemon_.pid()).empty(); }));
}

TEST_F(HotPluginsTest, ABadFileNeverDisplacesAGoodOne) {
  const std::string good = Edition('A');
  WriteFile(rogue_, good);
  ASSERT_TRUE(ComesToServe("A"));
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "the file is empty"},
      {good.substr(0, good.size() / 2), "half copied"},
      {"#!/bin/sh\n", "not an ELF file"},
      {good.substr(0, good.size() - 1000), "half copied"},
      {ReadFile(TestPlugin("no_entry")), "no entry point"},
      {ReadFile(TestPlugin("other_abi")), "built for ABI version 99"},
      {ReadFile(TestPlugin("missing_library")), "libelsewhere.so"},
      {ReadFile(TestPlugin("crashes")), "killed by SIGABRT while loading"},
      {ReadFile(TestPlugin("hangs")), "hung while loading"},
      {ReadFile(TestPlugin("countdown")), "but its file's name is rogue.so"},
  };
  for (const auto& [bytes, reason] : cases) {
    WriteFile(rogue_, bytes);
    const Finished reload = RunProgram(daemon_.Client({"plugin", "reload"}));
    EXPECT_EQ(reload.status, 4);
    EXPECT_THAT(reload.out, HasSubstr(reason));
    EXPECT_THAT(RunProgram(daemon_.Client({"plugin", "status"})).out, HasSubstr(reason));
    EXPECT_THAT(daemon_.err(), HasSubstr(reason));
    EXPECT_EQ(ServedEdition(daemon_), "A");
  }
  WriteFile(rogue_, good);
  EXPECT_TRUE(Eventually([&] { return FirstPlugin(daemon_).error().empty(); }));
}

TEST_F(HotPluginsTest, ABuildThatFailsItsOwnExampleIsNotServed) {
  folder_.Copy(TestPlugin("bad_example"));
  EXPECT_EQ(daemon_.connection().ReloadPlugins().value().plugins(0).status(),
            v1::PLUGIN_STATUS_REFUSED);
  EXPECT_THAT(daemon_.Solve(Request("bad_example", {})),
              IsError(absl::StatusCode::kNotFound, "its own example failed"));
}

TEST_F(HotPluginsTest, APluginThatHangsHoldsUpNeitherOthersNorItsOwnFix) {
  Daemon daemon({"--plugin-dir", elsewhere_.path(), "--max-load-time", "1h"});
  elsewhere_.Write("rogue.so", ReadFile(TestPlugin("hangs")));
  ASSERT_TRUE(
      Eventually([&] { return FirstPlugin(daemon).status() == v1::PLUGIN_STATUS_LOADING; }));
  elsewhere_.Copy(BundledPlugin("prime-path"));
  EXPECT_TRUE(Eventually([&] { return daemon.Solve(kPrimes).ok(); }));
  elsewhere_.Write("rogue.so", Edition('B'));
  EXPECT_TRUE(Eventually([&] { return ServedEdition(daemon) == "B"; }));
}

TEST_F(HotPluginsTest, AReloadDoesNotWaitForProbesThatBeginAfterIt) {
  Daemon daemon({"--plugin-dir", elsewhere_.path(), "--max-load-time", "1h"});
  const std::string hangs = ReadFile(TestPlugin("hangs"));
  const auto is_loading = [&](const char* name) {
    return Eventually([&] { return daemon.Workers(name).size() == 1; });
  };
  const std::string first = elsewhere_.Write("first.so", hangs);
  ASSERT_TRUE(is_loading("first"));
  // That a reload has looked at the folder shows in its trying this file again.
  elsewhere_.Write("rogue.so", ReadFile(TestPlugin("crashes")));
  const auto crashes = [&] { return CountOf(daemon.err(), "event=plugin_crashed"); };
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(daemon.err(), "event=plugin_refused"); }));
  const size_t crashes_before = crashes();
  Process reload(daemon.Client({"plugin", "reload"}));
  ASSERT_TRUE(Eventually([&] { return crashes() > crashes_before; }));

  elsewhere_.Write("second.so", hangs);
  ASSERT_TRUE(is_loading("second"));
  EXPECT_FALSE(reload.HasEnded());
  fs::remove(first);
  EXPECT_THAT(reload.Wait().out, ::testing::ContainsRegex("second +loading"));
}

TEST_F(HotPluginsTest, AReloadEndsWhenItIsCancelled) {
  Daemon daemon({"--plugin-dir", elsewhere_.path(), "--max-load-time", "1h"});
  elsewhere_.Write("rogue.so", ReadFile(TestPlugin("hangs")));
  EXPECT_TRUE(Eventually([&] {
    RunProgram(Words{"timeout", "0.5"} + daemon.Client({"plugin", "reload"}));
    return absl::StrContains(daemon.err(), "method=ReloadPlugins solver=\"\" outcome=cancelled");
  }));
}

TEST_F(HotPluginsTest, SighupTriesRefusedFilesAgain) {
  const TemporaryFolder libraries;
  elsewhere_.Write("countdown.so", ReadFile(TestPlugin("missing_library")));
  Daemon daemon({"--plugin-dir", elsewhere_.path()},
                {"LD_LIBRARY_PATH=" + libraries.path().string()});
  EXPECT_THAT(FirstPlugin(daemon).error(), HasSubstr("libelsewhere.so"));
  libraries.Copy(TestPlugin("libelsewhere"));
  daemon.Signal(SIGHUP);
  EXPECT_TRUE(Eventually(
      [&] { return absl::StrContains(FirstPlugin(daemon).error(), "its solver's name is"); }));
}

TEST_F(HotPluginsTest, EarlierFoldersWinUnlessTheirFileIsBad) {
  WriteFile(rogue_, "not a library");
  elsewhere_.Write("rogue.so", Edition('B'));
  Daemon daemon({"--plugin-dir", folder_.path(), "--plugin-dir", elsewhere_.path()});
  EXPECT_EQ(ServedEdition(daemon), "B");
  WriteFile(rogue_, Edition('A'));
  EXPECT_EQ(daemon.connection().ReloadPlugins().value().plugins(1).status(),
            v1::PLUGIN_STATUS_SHADOWED);
  EXPECT_EQ(ServedEdition(daemon), "A");
  fs::remove(rogue_);
  EXPECT_TRUE(Eventually([&] { return ServedEdition(daemon) == "B"; }));
}

TEST_F(HotPluginsTest, AnUnreadableFolderRemovesNothing) {
  WriteFile(rogue_, Edition('A'));
  ASSERT_TRUE(ComesToServe("A"));
  fs::rename(folder_.path(), elsewhere_.path() / "moved");
  EXPECT_THAT(RunProgram(daemon_.Client({"plugin", "reload"})).err,
              HasSubstr("No such file or directory"));
  EXPECT_EQ(ServedEdition(daemon_), "A");
}

TEST_F(HotPluginsTest, StillServesThePluginFrozenAtVersionOne) {
  folder_.Copy(TestPlugin("countdown"));
  ASSERT_TRUE(daemon_.connection().ReloadPlugins().ok());
  const auto run = [&](const Words& arguments) { return RunProgram(daemon_.Client(arguments)); };
  EXPECT_THAT(run({"solve", "countdown", "2"}), Prints("    2\n-1  1\n-1  0\n2 steps\n"));
  EXPECT_THAT(run({"solve", "countdown", "9", "--max-path", "0"}), Prints("9 steps\n"));
  EXPECT_THAT(run({"solve", "countdown", "x"}), Fails(2, "n: it must be one digit"));
  // What it would ignore is refused for it.
  EXPECT_THAT(run({"replay", "countdown"}), Fails(2, "countdown does not offer Replay"));
  EXPECT_THAT(run({"solve", "countdown", "2", "--strategy", "a-star"}), Fails(2, "no strategy"));
}

}  // namespace
}  // namespace puzzled::testing
