// puzzle list, describe and solve, and usage errors.

#include <fcntl.h>
#include <grpcpp/grpcpp.h>
#include <pty.h>

#include <nlohmann/json.hpp>

#include "puzzled/v1/solver.grpc.pb.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

using nlohmann::json;

const Words kEndlessSearch = {"solve",      "catch-that-cow", "1", "1000000000000000",
                              "--strategy", "hashed-bfs"};

TEST(CommandLine, ListsTheBundledSolvers) {
  std::vector<std::string> names;
  for (const json& solver : json::parse(RunPuzzle({"list", "--json"}).out)) {
    names.push_back(solver["name"]);
  }
  EXPECT_THAT(names, ::testing::IsSupersetOf(
                         {"catch-that-cow", "knight-moves", "prime-path", "remainder"}));
  EXPECT_THAT(RunPuzzle({"list"}).out, ::testing::ContainsRegex("\nprime-path +Turn one prime"));
}

TEST(CommandLine, DescribesASolverWithAnExampleThatWorks) {
  const std::string text = RunPuzzle({"describe", "knight-moves"}).out;
  for (const char* part : {"(default 8)", "square ...", "uva439", "lines", "lower-bound",
                           "puzzle solve knight-moves a1 h8\n"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  EXPECT_THAT(RunPuzzle({"solve", "knight-moves", "a1", "h8"}).out,
              ::testing::EndsWith("h8\n6 steps\n"));
}

TEST(CommandLine, SolvePrintsThePathAndTheCount) {
  EXPECT_THAT(RunPuzzle({"solve", "prime-path", "1033", "8179"}),
              Prints("1033\n1733\n3733\n3739\n3779\n8779\n8179\n6 steps\n"));
  EXPECT_THAT(RunPuzzle({"solve", "remainder", "-1", "12", "10"}),
              Prints("   11/9\n*  2/0\n+  0/0\n2 steps\n"));
  EXPECT_EQ(RunPuzzle({"solve", "remainder", "−1", "１２", "10"}),
            RunPuzzle({"solve", "remainder", "-1", "12", "10"}));
  EXPECT_THAT(RunPuzzle({"solve", "prime-path", "to=1033", "from=1033"}),
              Prints("1033\n0 steps\n"));
  EXPECT_THAT(RunPuzzle({"solve", "knight-moves", "a1", "d2", "blocked=c2 f1"}),
              Prints("a1\nb3\nd2\n2 steps\n"));
}

TEST(CommandLine, SolvePrintsJsonWithExactCounts) {
  const json solved = json::parse(RunPuzzle({"solve", "--json", "catch-that-cow", "4", "7"}).out);
  EXPECT_EQ(solved["outcome"], "solved");
  EXPECT_EQ(solved["steps"], 2);
  EXPECT_EQ(solved["path"],
            json::parse(
                R"([{"state": "4"}, {"move": "*2", "state": "8"}, {"move": "-1", "state": "7"}])"));

  const Finished far = RunPuzzle({"solve", "catch-that-cow", "999999999999999999", "0", "--json"});
  EXPECT_EQ(far.status, 0);
  EXPECT_THAT(far.out, HasSubstr("\"steps\":999999999999999999,"));
  EXPECT_EQ(json::parse(far.out)["path_omitted"], true);
  EXPECT_THAT(far.err, HasSubstr("--max-path"));
}

TEST(CommandLine, UnsolvableIsStatusOne) {
  EXPECT_EQ(RunPuzzle({"solve", "prime-path", "100003", "294001"}),
            (Finished{1, "unsolvable\n", ""}));
  const json result = json::parse(RunPuzzle({"solve", "remainder", "2", "2", "2", "--json"}).out);
  EXPECT_EQ(result["outcome"], "unsolvable");
  EXPECT_FALSE(result.contains("steps"));
}

TEST(CommandLine, ALimitIsStatusThree) {
  EXPECT_THAT(RunPuzzle(kEndlessSearch + Words{"--timeout", "50ms"}),
              Fails(3, "the time limit of 50ms was reached; no solution is shorter than"));
  const Finished finished = RunPuzzle(kEndlessSearch + Words{"--max-memory", "8M", "--json"});
  EXPECT_EQ(finished.status, 3);
  const json result = json::parse(finished.out);
  EXPECT_EQ(result["outcome"], "limit");
  EXPECT_EQ(result["limit"], "memory");
  EXPECT_GT(result["lower_bound"], 10);
}

TEST(CommandLine, BadUsageIsStatusTwoWithItsCause) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{}, "a command is required"},
      {{"slove"}, "did you mean solve?"},
      {{"solve"}, "SOLVER is required"},
      {{"solve", "prime-pth", "2", "3"}, "did you mean prime-path?"},
      {{"describe", "..\xFF"}, "no solver is called"},
      {{"describe", "../../etc/\xFF"}, "name the plugin's file"},
      {{"solve", "prime-path", "1033"}, "to: a value is required"},
      {{"solve", "prime-path", "1033", "8178"}, "to: 8178 is not prime"},
      {{"solve", "prime-path", "2", "3", "5"}, "one value too many"},
      {{"solve", "prime-path", "2", "\xFF"}, "\"ÿ\" is not a whole number"},
      {{"solve", "prime-path", "2", "3", "--timeout", "soon"}, "--timeout: \"soon\" is not a time"},
      {{"solve", "prime-path", "2", "3", "--threads", "0"}, "--threads"},
      {{"solve", "prime-path", "2", "3", "--strategy", "magic"}, "no strategy \"magic\""},
      {{"solve", "prime-path", "2", "3", "--jsno"}, "--jsno"},
      {{"replay", "prime-path", "--format", "poj3216"}, "did you mean poj3126?"},
      {{"plugin", "test", "samples"}, "such as NAME.py or build/NAME.so"},
      {{"--plugin-dir", "no-such-folder", "list"}, "no-such-folder"},
      {{"--plugin-dir", ".", "--server", "127.0.0.1:1", "list"}, "excludes"},
  };
  for (const auto& [arguments, cause] : cases) EXPECT_THAT(RunPuzzle(arguments), Fails(2, cause));
}

TEST(CommandLine, EveryHelpHasExamples) {
  for (const Words& command : {Words{},
                               {"list"},
                               {"describe"},
                               {"solve"},
                               {"replay"},
                               {"explore"},
                               {"plugin", "new"},
                               {"plugin", "test"},
                               {"plugin", "status"}}) {
    const Finished help = RunPuzzle(command + Words{"--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:\n  puzzle "));
  }
}

TEST(CommandLine, FindsTheServerInTheEnvironmentAndSaysWhenItIsGone) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("countdown"));
  Daemon daemon(
      {"--plugin-dir", folder.path(), "--listen", "unix:" + folder.path().string() + "/socket"});
  const Words list = Words{"env", "PUZZLED_SERVER=" + daemon.address()} + Puzzle({"list"});
  EXPECT_THAT(RunProgram(list), Prints("countdown  Count down to zero\n"));
  daemon.Signal(SIGKILL);
  daemon.Wait();
  EXPECT_THAT(RunProgram(list), Fails(4, daemon.address() + " is not available"));
}

TEST(CommandLine, APluginsTextCannotDriveTheTerminal) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  const Words solve = {"--plugin-dir", folder.path(), "solve", "rogue", "escapes"};
  EXPECT_THAT(RunPuzzle(solve).out, HasSubstr("up  \\x1b[2J<b>&\"\\x0a\n"));
  EXPECT_EQ(json::parse(RunPuzzle(solve + Words{"--json"}).out)["path"][0]["state"],
            "\x1B[2J<b>&\"\n");
}

// What a command that ends by itself writes to a terminal as its standard error.
std::string ShownOnTerminal(const Words& command) {
  int screen = -1, terminal = -1;
  EXPECT_EQ(openpty(&screen, &terminal, nullptr, nullptr, nullptr), 0);
  const FileDescriptor owner(screen);
  Process process(command, {.err = terminal});
  close(terminal);
  return ReadToEnd(screen);
}

TEST(CommandLine, ShowsProgressOnlyOnATerminalWithoutNoColor) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  const Words slow =
      Puzzle({"--plugin-dir", folder.path(), "solve", "rogue", "dawdle", "--timeout", "1s"});
  EXPECT_THAT(ShownOnTerminal(slow), ::testing::ContainsRegex("\r\x1B\\[K[0-9]s: [0-9]+ states"));
  EXPECT_THAT(ShownOnTerminal(Words{"env", "NO_COLOR=1"} + slow),
              ::testing::StartsWith("puzzle: the time"));
  EXPECT_THAT(RunProgram(slow).err, ::testing::StartsWith("puzzle: the time"));
}

TEST(AnotherServer, ThatLacksTheMethodIsExplained) {
  v1::SolverService::Service no_methods;
  int port = 0;
  grpc::ServerBuilder builder;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&no_methods);
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  EXPECT_THAT(RunPuzzle({"--server", "127.0.0.1:" + std::to_string(port), "analyze", "hanoi", "3"}),
              Fails(2, "does not offer this command"));
}

}  // namespace
}  // namespace puzzled::testing
