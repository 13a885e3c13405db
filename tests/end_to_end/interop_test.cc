// With other people's programs. `./dev interop` installs them and runs these; `./dev test` does
// not.

#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/end_to_end/installed.h"
#include "tests/harness/gateway.h"
#include "tests/harness/replicas.h"

namespace puzzled::testing {
namespace {

using ::testing::AllOf;

class InteropClients : public ::testing::Test {
 protected:
  // `client` takes an address, a solver and changes to its example.
  void Exercise(const Words& client) {
    const auto run = [&](const Words& arguments) {
      return RunProgram(client + Words{daemon_.address()} + arguments);
    };
    EXPECT_THAT(
        run({"prime-path"}),
        Prints("solve: 6 steps: 1033 1733 3733 3739 3779 8779 8179\nhint: 1733\nreplay: 6\n"));
    EXPECT_THAT(run({"prime-path", "from=1034"}),
                Fails(1, "error: INVALID_ARGUMENT: from: 1034 is not prime\n"));
    EXPECT_THAT(run({"liar"}), Fails(1, "error: NOT_FOUND"));
    AddPlugins();
    EXPECT_THAT(run({"liar", "from=3"}), Prints("solve: 2 steps: 3 1 0\nhint: two\nreplay: 2\n"));
    EXPECT_THAT(run({"rogue", "deed=dawdle"}).out,
                AllOf(StartsWith("progress: at least "), HasSubstr("solve: OUTCOME_LIMIT\n")));
  }

  void AddPlugins() {
    for (const char* name : {"liar", "rogue"}) added_.Copy(TestPlugin(name));
    ASSERT_TRUE(daemon_.connection().ReloadPlugins().ok());
  }

  TemporaryFolder added_;
  Daemon daemon_{{"--plugin-dir", added_.path(), "--plugin-dir", BundledPlugin("").parent_path(),
                  "--timeout", "1s"}};
};

TEST_F(InteropClients, Node) {
  Exercise({"node", "../client/examples/node/client.js", "../proto"});
}

TEST_F(InteropClients, Grpcurl) {
  const Words script = {"../client/examples/grpcurl.sh", daemon_.address()};
  const Finished finished = RunProgram(script);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("OUTCOME_SOLVED"), HasSubstr("\"moves\""),
                                  HasSubstr("\"output\": \"Ngo=\""), HasSubstr("status 69")));
  EXPECT_THAT(finished.err, HasSubstr("did you mean prime-path?"));
  AddPlugins();
  EXPECT_THAT(RunProgram(script + Words{"liar", R"({"from": "3"})", "3"}).out,
              HasSubstr("\"output\": \"Mgo=\""));
  EXPECT_THAT(RunProgram(script + Words{"rogue", R"({"deed": "dawdle"})", "nothing"}).out,
              HasSubstr("\"progress\""));
}

TEST_F(InteropClients, GrpcurlKnowsHealthAndErrorDetails) {
  const Words grpcurl = {"grpcurl", "-plaintext"};
  EXPECT_THAT(RunProgram(grpcurl + Words{daemon_.address(), "describe"}).out,
              AllOf(HasSubstr("service Health"), HasSubstr("service SolverService")));
  EXPECT_THAT(RunProgram(grpcurl + Words{daemon_.address(), "grpc.health.v1.Health/Check"}).out,
              HasSubstr("\"SERVING\""));
  const std::string request = R"({"solver": "hanoi", "arguments": {"discs": "x"}})";
  EXPECT_THAT(RunProgram(grpcurl +
                         Words{"-d", request, daemon_.address(), "puzzled.v1.SolverService/Solve"})
                  .err,
              AllOf(HasSubstr("BAD_PARAMETER"), HasSubstr("\"arguments.discs\"")));
}

using InteropManual = InstalledTest;

TEST_F(InteropManual, Api) { EXPECT_EQ(Follow("../docs/api.md"), ""); }
TEST_F(InteropManual, Python) { EXPECT_EQ(Follow("../docs/python.md"), ""); }
TEST_F(InteropManual, Export) { EXPECT_EQ(Follow("../docs/export.md"), ""); }

using InteropReleased = InstalledTest;

TEST_F(InteropReleased, PythonStillWorks) { EXPECT_EQ(Follow("released/python.md"), ""); }

TEST(InteropMetrics, PassPromtool) {
  Daemon daemon({"--metrics", "127.0.0.1:0"});
  ASSERT_TRUE(daemon.Solve(kPrimes).ok());
  const std::string page =
      RunProgram({"curl", "-sS", "--noproxy", "*", AwaitAddress(daemon, "metrics") + "/metrics"})
          .out;
  ASSERT_THAT(page, HasSubstr("puzzled_calls_total{"));
  EXPECT_THAT(RunProgram({"promtool", "check", "metrics"}, page), Prints(""));
}

using InteropInstall = InstalledTest;

TEST_F(InteropInstall, TheUnitIsValidAndNamesTheInstalledDaemon) {
  const std::string unit = prefix_ + "/lib/systemd/system/puzzled.service";
  EXPECT_THAT(ReadFile(unit), HasSubstr(prefix_ + "/bin/puzzled"));
  const Finished finished = RunProgram({"systemd-analyze", "verify", "--man=no", unit});
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_THAT(finished.err, Not(HasSubstr("puzzled.service")));
}

TEST(InteropNginx, PassesAStreamOnAsItComes) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  const Gateway gateway(Puzzle({"--plugin-dir", folder.path()}));
  const std::string socket = folder.path() / "socket";
  std::string config = absl::StrCat("daemon off; master_process off; pid pid; events {}\n",
                                    "http { access_log off; server { listen unix:", socket, ";\n",
                                    "location / { proxy_pass ", gateway.url(), "; } }\n");
  for (const char* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"}) {
    absl::StrAppend(&config, kind, "_temp_path ", kind, ";\n");
  }
  const Process nginx({"nginx", "-e", "stderr", "-p", folder.path(), "-c",
                       folder.Write("nginx.conf", config + "}")});
  ASSERT_TRUE(Eventually([&] { return std::filesystem::exists(socket); })) << nginx.err();
  const Process curl({"curl", "-sN", "--unix-socket", socket, "--json",
                      R"({"solver": "rogue", "arguments": {"deed": "dawdle"}})",
                      "http://localhost/puzzled.v1.SolverService/Solve"});
  ASSERT_TRUE(Eventually([&] { return !curl.out().empty(); }));
  EXPECT_LT(curl.out().size(), 3000) << "nginx sends what it holds back 4 KiB at a time";
}

class InteropDeb : public ::testing::Test {
 protected:
  void SetUp() override {
    const Finished packed = RunProgram({"cpack", "--config", BuildPath("CPackConfig.cmake"), "-B",
                                        folder_.path(), "-D", "CPACK_DEBIAN_FILE_NAME=p.deb"});
    ASSERT_EQ(packed.status, 0) << packed;
    ASSERT_EQ(RunProgram({"dpkg-deb", "--raw-extract", deb_, root_}).status, 0);
  }

  // What a maintainer script asks of systemd, on a machine that runs it.
  std::string RunScript(const std::string& name, const Words& arguments) const {
    for (const char* program : {"systemctl", "deb-systemd-invoke"}) {
      const std::string stub =
          folder_.Write(absl::StrCat("bin/", program), "#!/bin/sh\necho \"$@\" >&2\n");
      std::filesystem::permissions(stub, std::filesystem::perms::owner_all);
    }
    std::filesystem::create_directories(root_ + "/run/systemd/system");
    const Finished finished =
        RunProgram(Words{"env", "PATH=" + folder_.path().string() + "/bin:/bin",
                         "DPKG_ROOT=" + root_, root_ + "/DEBIAN/" + name} +
                   arguments);
    EXPECT_EQ(finished.status, 0) << finished;
    return finished.err;
  }

  const TemporaryFolder folder_;
  const std::string deb_ = folder_.path() / "p.deb";
  const std::string root_ = folder_.path() / "root";
};

TEST_F(InteropDeb, DeclaresWhatItNeedsAndRunsTheMainJob) {
  EXPECT_THAT(RunProgram({"dpkg-deb", "--field", deb_, "Depends"}).out,
              AllOf(HasSubstr("libprotobuf"), HasSubstr("libssl"), HasSubstr("libseccomp")));
  EXPECT_THAT(RunProgram({"env", "-C", "/", root_ + "/usr/bin/puzzle", "replay", "prime-path"},
                         ReadFile("samples/prime-path.in")),
              Prints("6\n7\n0\n"));
  EXPECT_THAT(ReadFile(root_ + "/etc/default/puzzled"), HasSubstr("\nPUZZLED_FLAGS="));
  EXPECT_THAT(ReadFile(root_ + "/lib/systemd/system/puzzled.service"),
              AllOf(HasSubstr("ExecStart=\"/usr/bin/puzzled\""), HasSubstr("ExecReload=/bin/sh ")));
  EXPECT_EQ(ReadFile(root_ + "/DEBIAN/conffiles"), "/etc/default/puzzled\n");
}

TEST_F(InteropDeb, HasThePythonPackage) {
  EXPECT_THAT(RunProgram({"dpkg-deb", "--field", deb_, "Depends"}).out,
              AllOf(HasSubstr("libpython3"), HasSubstr("python3-grpcio")));
  const std::string program =
      "import puzzled; print(puzzled.connect().solve('python/puzzles/tiles.py', '123405').steps)";
  EXPECT_THAT(RunProgram({"env", "PYTHONPATH=" + root_ + "/usr/lib/python3/dist-packages",
                          "/usr/bin/python3", "-Bc", program}),
              Prints("1\n"));
}

TEST_F(InteropDeb, RestartsTheServiceOnUpgradeAndStopsItOnRemoval) {
  EXPECT_EQ(RunScript("postinst", {"configure", ""}), "--system daemon-reload\n");
  EXPECT_EQ(RunScript("prerm", {"upgrade", "0.2.0"}), "");
  EXPECT_THAT(RunScript("postinst", {"configure", "0.1.0"}),
              HasSubstr("try-restart puzzled.service"));
  EXPECT_EQ(RunScript("prerm", {"remove"}), "stop puzzled.service\n");
}

TEST_F(InteropDeb, PassesLintian) {
  const Finished finished =
      RunProgram({"lintian", "--allow-root", "--fail-on", "error,warning", deb_});
  EXPECT_EQ(finished.status, 0) << finished;
}

// The shipped configuration, with our addresses. HAProxy inherits its socket, so no port is
// guessed.
class InteropHaproxy : public ::testing::Test {
 protected:
  void SetUp() override {
    const FileDescriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
    socklen_t size = sizeof address;
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    ASSERT_TRUE(bind(listener.get(), generic, size) == 0 && listen(listener.get(), 64) == 0 &&
                getsockname(listener.get(), generic, &size) == 0);
    server_ = absl::StrCat("127.0.0.1:", ntohs(address.sin_port));
    const Words& replicas = replicas_.addresses();
    const std::string config = absl::StrReplaceAll(ReadFile("../daemon/deploy/haproxy.cfg"),
                                                   {{"127.0.0.1:7117", "fd@3"},
                                                    {"127.0.0.1:7118", replicas[0]},
                                                    {"127.0.0.1:7119", replicas[1]},
                                                    {"127.0.0.1:7120", replicas[2]}});
    proxy_.emplace(Words{"sh", "-c", "exec haproxy -db -n 500 -f \"$0\" 3<&0 </dev/null",
                         folder_.Write("haproxy.cfg", config)},
                   Process::Streams{.in = listener.get()});
  }

  Replicas replicas_;
  TemporaryFolder folder_;
  std::string server_;
  std::optional<Process> proxy_;
};

TEST_F(InteropHaproxy, OneDiesInMidReplay) {
  EXPECT_EQ(replicas_.KillOneInMidReplay(server_), "") << proxy_->err();
}

TEST_F(InteropHaproxy, AllRestartInTurnUnderLoad) {
  EXPECT_EQ(replicas_.RestartAllUnderLoad(server_), "") << proxy_->err();
}

TEST_F(InteropHaproxy, AFolderSpreadsOverThem) { EXPECT_EQ(replicas_.SpreadAFolder(server_), ""); }

TEST_F(InteropHaproxy, SeesThatAReplicaIsDraining) {
  Process client(replicas_[0].Client({"replay", "catch-that-cow"}));
  client.Type("5 17\n");
  ASSERT_TRUE(Eventually([&] { return client.out() == "4\n"; }));
  replicas_[0].Signal(SIGTERM);
  EXPECT_TRUE(Eventually([&] {
    return absl::StrContains(proxy_->err(), "first is DOWN, reason: Layer7");
  })) << proxy_->err();
  EXPECT_THAT(proxy_->err(), Not(HasSubstr("second is DOWN")));
}

}  // namespace
}  // namespace puzzled::testing
