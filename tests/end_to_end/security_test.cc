// TLS, and what a shared daemon refuses to expose.

#include <grpcpp/grpcpp.h>

#include <csignal>

#include "absl/strings/str_cat.h"
#include "common/units.h"
#include "puzzled/v1/solver.grpc.pb.h"
#include "tests/end_to_end/matchers.h"
#include "tests/harness/raw_rpc.h"

namespace puzzled::testing {
namespace {

namespace fs = std::filesystem;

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

}  // namespace
}  // namespace puzzled::testing
