// Three daemons behind gRPC's own round-robin. interop_test.cc puts them behind HAProxy.

#include "tests/harness/replicas.h"

#include <csignal>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

class ReplicasTest : public ::testing::Test {
 protected:
  Replicas replicas_;
  const std::string server_ = absl::StrJoin(replicas_.addresses(), ",");
};

TEST_F(ReplicasTest, OneDiesInMidReplay) { EXPECT_EQ(replicas_.KillOneInMidReplay(server_), ""); }

TEST_F(ReplicasTest, AllRestartInTurnUnderLoad) {
  EXPECT_EQ(replicas_.RestartAllUnderLoad(server_), "");
}

TEST_F(ReplicasTest, AFolderSpreadsOverThem) { EXPECT_EQ(replicas_.SpreadAFolder(server_), ""); }

TEST_F(ReplicasTest, AListMayHoldNamesAndDeadAddresses) {
  replicas_[0].Signal(SIGKILL);
  replicas_[0].Wait();
  const std::string names = absl::StrReplaceAll(server_, {{"127.0.0.1", "localhost"}});
  EXPECT_THAT(RunPuzzle({"--server", names, "replay", "catch-that-cow"}, "5 17"), Prints("4\n"));
  EXPECT_THAT(RunPuzzle({"--server", server_ + ",unix:/x", "list"}), Fails(2, "cannot mix"));
}

TEST_F(ReplicasTest, AReplayDoesNotGoOnWithAnotherBuild) {
  Process client(replicas_[0].Client({"replay", "catch-that-cow"}));
  client.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return client.out() == "4\n"; }));
  const TemporaryFolder folder;
  folder.Write("catch-that-cow.so", ReadFile(BundledPlugin("catch-that-cow")) + "more");
  client.Freeze();
  replicas_.Restart(0, SIGKILL, {"--plugin-dir", folder.path()});
  client.Signal(SIGCONT);
  EXPECT_THAT(client.Finish(), Fails(4, "another build", "4\n"));
}

}  // namespace
}  // namespace puzzled::testing
