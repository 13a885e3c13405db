// `puzzle web` among strangers, and in front of replicas that fail.

#include <csignal>

#include "absl/strings/str_cat.h"
#include "common/machine.h"
#include "tests/end_to_end/gateway_fixture.h"

namespace puzzled::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;

std::string Gzipped(const std::string& text) { return RunProgram({"gzip", "-c"}, text).out; }

// The request for a small hint, with that many blanks in it.
std::string PaddedHint(size_t blanks) { return std::string(blanks, ' ') + kPrimesInJson; }

using PublicGateway = GatewayTest;

TEST_F(PublicGateway, ARequestTakesAFewTimesItsSizeInMemory) {
  constexpr int kSize = 16 << 20;
  EXPECT_THAT(Post("Hint", "{\"moves\":" + std::string(kSize, '[')), HasSubstr("nested over 32"));
  EXPECT_THAT(Post("Hint", "{'\"':" + std::string(kSize, '[')), HasSubstr("nested over 32"));
  std::string keys = "{\"arguments\":{";
  while (keys.size() < kSize) absl::StrAppend(&keys, "k", keys.size(), ":'',");
  EXPECT_THAT(Post("Hint", keys), HasSubstr("over 10000 keys"));
  EXPECT_THAT(Post("Hint", R"({"solver": "[[[\"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[["})"),
              EndsWith("404"));
  for (const char* item : {"\"\",", "[],", "{},", "0,", "\"\\u0000\","}) {
    const std::string list = Repeated(item, kSize / std::strlen(item));
    EXPECT_THAT(Post("Hint", "{\"moves\":[" + list + "\"\"]}"), HasSubstr("\"code\"")) << item;
  }
  EXPECT_THAT(Post("Replay", "{\"input\":\"" + std::string(kSize, 'A') + "\"}"),
              HasSubstr("\"code\""));
  if (!kAllMemoryIsOurs) return;
  EXPECT_LT(ProcessFigure(gateway_.pid(), "VmHWM") << 10, (20 << 20) + 8 * kSize);
}

TEST_F(PublicGateway, AListInAListIsNotFlattened) {
  EXPECT_THAT(Post("Hint", R"({"solver": "catch-that-cow", "moves": [["-1"], [], ["*2"]]})"),
              AllOf(HasSubstr("a list in a list"), EndsWith("400")));
}

TEST_F(PublicGateway, IdleConnectionsCostNoThreadAndGiveWay) {
  RaiseDescriptorLimit();
  const Gateway gateway(daemon_.Client({}),
                        {"--max-connections", "500", "--max-client-wait", "1h"});
  std::vector<FileDescriptor> idle(600);
  for (FileDescriptor& socket : idle) socket = ConnectSocket(gateway.address());
  EXPECT_THAT(Curl({"--json", kPrimesInJson, gateway.UrlOf("Hint")}), EndsWith("}200"));
  EXPECT_TRUE(AwaitHangUp(idle.front()));
  WriteAll(idle.back().get(), gateway.RequestFor("Hint", kPrimesInJson));
  std::string answer;
  ReadBlock(idle.back().get(), 12, answer);
  EXPECT_EQ(answer, "HTTP/1.1 200");
  EXPECT_LT(ProcessFigure(gateway.pid(), "Threads"), 30);
  EXPECT_TRUE(
      Eventually([&] { return absl::StrContains(gateway.err(), "reason=gave_its_place"); }));
}

TEST_F(PublicGateway, AConnectionWithACallKeepsItsPlace) {
  const Gateway gateway(daemon_.Client({}), {"--max-connections", "1"});
  const FileDescriptor busy = ConnectSocket(gateway.address());
  WriteAll(busy.get(), gateway.RequestFor("Hint", kDawdleInJson));
  ASSERT_TRUE(Eventually([&] { return daemon_.Metric(R"(puzzled_workers{state="busy"})") > 0; }));
  EXPECT_TRUE(AwaitHangUp(ConnectSocket(gateway.address())));
  EXPECT_TRUE(Eventually([&] { return absl::StrContains(gateway.err(), "reason=refused"); }));
  EXPECT_EQ(daemon_.Metric(R"(puzzled_workers{state="busy"})"), 1);
}

TEST_F(PublicGateway, BodiesThatStallKeepNoOtherOut) {
  const std::string request = gateway_.RequestFor("Hint", PaddedHint(32 << 20));
  for (const size_t sent : {size_t{300}, request.size() - 1}) {
    std::array<FileDescriptor, 6> stalled;
    for (FileDescriptor& socket : stalled) {
      socket = ConnectSocket(gateway_.address());
      WriteAll(socket.get(), absl::string_view(request).substr(0, sent));
    }
    EXPECT_THAT(Post("Hint", PaddedHint(33 << 20)), EndsWith("}200")) << sent;
  }
}

TEST_F(PublicGateway, TakesGzipWithinTheSizeLimit) {
  const Words gzip = {"-H", "Content-Encoding: gzip"};
  EXPECT_THAT(Post("Hint", Gzipped(kPrimesInJson), gzip), EndsWith("}200"));
  EXPECT_THAT(Post("Solve", Gzipped(PaddedHint(1 << 20)), gzip), EndsWith("}\n200"));
  const std::string bomb = Gzipped(PaddedHint(41 << 20));
  EXPECT_THAT(Post("Hint", bomb, gzip), HasSubstr("larger than 40 MiB"));
  const std::string lying = bomb.substr(0, bomb.size() - 4) + std::string("\1\0\0\0", 4);
  const std::string message = Gzipped(kPrimesInJson);
  const std::string cut_short = message.substr(0, message.size() - 5);
  for (const std::string& body : {lying, cut_short, message + "xy", std::string(kPrimesInJson)}) {
    EXPECT_THAT(Post("Hint", body, gzip), AllOf(HasSubstr("gzip"), EndsWith("400")));
  }
  const std::string envelope =
      std::string("\1\0\0\0", 4) + static_cast<char>(message.size()) + message;
  EXPECT_THAT(Curl({"--data-binary", "@-", "-H", "Content-Type: application/connect+json", "-H",
                    "Connect-Content-Encoding: gzip", gateway_.UrlOf("Solve")},
                   envelope),
              HasSubstr("OUTCOME_SOLVED"));
}

TEST_F(PublicGateway, NoBodyIsReadAsTheNextRequest) {
  const std::string hidden = gateway_.RequestFor("Hint", kPrimesInJson);
  for (const char* headers :
       {"Transfer-Encoding: gzip", "Transfer-Encoding: gzip, chunked",
        "Transfer-Encoding: chunked, x", "Transfer-Encoding:", "Transfer-Encoding : chunked",
        "Transfer-Encoding: x\r\nTransfer-Encoding: chunked",
        "Transfer-Encoding: x\r\nContent-Length: 0",
        "Content-Length: 0\r\nTransfer-Encoding: chunked", "Content-Length: 0\r\nContent-Length: 9",
        "Content-Length: 9\r\nContent-Length: 0", "Content-Length: 0, 9", "Content-Length: -0"}) {
    const std::string answer = Converse(
        gateway_,
        absl::StrCat("GET / HTTP/1.1\r\nHost: localhost\r\n", headers, "\r\n\r\n", hidden));
    EXPECT_THAT(answer,
                AllOf(::testing::ContainsRegex("^HTTP/1.1 (400|501) "), Not(HasSubstr(" 200 "))))
        << headers;
  }
}

TEST_F(PublicGateway, FinishesItsCallsAfterSigterm) {
  Gateway gateway(daemon_.Client({}), {"--grace", "1h", "--max-client-wait", "1h"});
  const FileDescriptor idle = ConnectSocket(gateway.address());
  Process curl(
      {"curl", "-sN", "--noproxy", "*", "--json",
       R"({"solver": "rogue", "arguments": {"deed": "dawdle"}, "limits": {"timeout": "2s"}})",
       gateway.UrlOf("Solve")});
  ASSERT_TRUE(Eventually([&] { return !curl.out().empty(); }));
  gateway.Signal(SIGTERM);
  EXPECT_TRUE(AwaitHangUp(idle));
  EXPECT_EQ(Curl({gateway.url()}), "000");
  EXPECT_THAT(curl.Wait().out, HasSubstr("OUTCOME_LIMIT"));
  EXPECT_THAT(gateway.Wait(), AllOf(::testing::Field(&Finished::status, 0),
                                    ::testing::Field(&Finished::err, EndsWith("event=stopped\n"))));
}

TEST_F(PublicGateway, LogsAndCountsRequests) {
  const Gateway gateway(daemon_.Client({}), {"--metrics", "127.0.0.1:0"});
  Curl({"--json", kPrimesInJson, gateway.UrlOf("Hint")});
  Curl({gateway.url() + "a=\"b"});
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(gateway.err(), "status=404"); }));
  EXPECT_THAT(
      gateway.err(),
      AllOf(HasSubstr("event=request verb=POST path=/puzzled.v1.SolverService/Hint status=200"),
            HasSubstr(R"(path="/a=\"b" status=404)")));
  EXPECT_THAT(Curl({AwaitAddress(gateway, "metrics") + "/metrics"}),
              AllOf(HasSubstr("puzzled_http_requests_total{method=\"Hint\",status=\"200\"} 1\n"),
                    HasSubstr("puzzled_http_requests_total{method=\"\",status=\"404\"} 1\n"),
                    HasSubstr("\npuzzled_http_connections ")));
}

TEST_F(PublicGateway, SaysSoWhenItsOnlyDaemonIsFrozen) {
  EXPECT_THAT(Post("Hint", kPrimesInJson), EndsWith("}200"));
  daemon_.Freeze();
  EXPECT_THAT(Curl({"--max-time", "40", "--json", kPrimesInJson, gateway_.UrlOf("Hint")}),
              EndsWith("503"));
  daemon_.Signal(SIGCONT);
  EXPECT_TRUE(Eventually([&] { return Post("Hint", kPrimesInJson).ends_with("}200"); }));
}

TEST(GatewayWithReplicas, BeginsASearchAgainThatHasOnlyShownProgress) {
  const TemporaryFolder plugins;
  plugins.Copy(TestPlugin("rogue"));
  const Words flags = {"--plugin-dir", plugins.path(), "--metrics", "127.0.0.1:0"};
  std::array<Daemon, 2> daemons = {Daemon(flags), Daemon(flags)};
  const Gateway gateway(Puzzle({"--server", daemons[0].address() + "," + daemons[1].address()}));
  Process curl(
      {"curl", "-sN", "--noproxy", "*", "--json",
       R"({"solver": "rogue", "arguments": {"deed": "dawdle"}, "limits": {"timeout": "3s"}})",
       gateway.UrlOf("Solve")});
  ASSERT_TRUE(Eventually([&] { return !curl.out().empty(); }));
  daemons[daemons[0].Metric("puzzled_calls_running") > 0 ? 0 : 1].Signal(SIGKILL);
  EXPECT_THAT(curl.Wait().out, HasSubstr("OUTCOME_LIMIT"));
}

// Each call has less time than it would wait for a frozen replica without pings.
TEST(GatewayWithReplicas, LosesNoCallToOneThatFreezesOrDies) {
  for (const int signal : {SIGSTOP, SIGKILL}) {
    std::array<Daemon, 2> daemons;
    const Gateway gateway(Puzzle({"--server", daemons[0].address() + "," + daemons[1].address()}));
    const auto hint = [&] {
      return Curl({"--max-time", "25", "--json", kPrimesInJson, gateway.UrlOf("Hint")});
    };
    ASSERT_TRUE(Eventually([&] {
      hint();
      return absl::StrContains(daemons[0].err(), "method=Hint") &&
             absl::StrContains(daemons[1].err(), "method=Hint");
    }));
    daemons[0].Freeze();
    const Words hasty = {"curl",       "-s", "--noproxy", "*",
                         "--max-time", "25", "--json",    kPrimesInJson};
    std::array<Process, 2> callers = {Process(hasty + Words{gateway.UrlOf("Solve")}),
                                      Process(hasty + Words{gateway.UrlOf("Solve")})};
    ASSERT_TRUE(Eventually([&] { return callers[0].HasEnded() || callers[1].HasEnded(); }));
    daemons[0].Signal(signal);
    for (Process& caller : callers) EXPECT_THAT(caller.Wait().out, HasSubstr("OUTCOME_SOLVED"));
    for (int call = 0; call < 4; ++call) EXPECT_THAT(hint(), EndsWith("}200"));
  }
}

}  // namespace
}  // namespace puzzled::testing
