// `puzzle web`, by curl and by bare sockets. tests/web has the page and Connect's own client.

#include <csignal>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/end_to_end/gateway_fixture.h"

namespace puzzled::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;

TEST_F(GatewayTest, AnswersUnaryCallsAndStreamsALineAtATime) {
  EXPECT_THAT(Post("Hint", kPrimesInJson),
              AllOf(StartsWith(R"({"state":"1033","remaining":{"steps":"6"})"), EndsWith("}200")));
  EXPECT_THAT(Post("Solve", kPrimesInJson),
              AllOf(HasSubstr(R"("outcome":"OUTCOME_SOLVED")"), EndsWith("}\n200")));
  EXPECT_THAT(Post("Solve", kPrimesInJson, {"--http1.0"}), EndsWith("}\n200"));
  EXPECT_THAT(Post("Hint", kPrimesInJson, {"-H", "Transfer-Encoding: chunked"}), EndsWith("}200"));
  EXPECT_THAT(Post("Replay", R"({"start": {"solver": "prime-path"}, "input": "MSAxMDMzIDE3MzM="})"),
              HasSubstr(R"("output":"MQo=")"));
}

TEST_F(GatewayTest, APreviewMakesNoSearch) {
  EXPECT_THAT(Post("Hint", R"({"solver": "rogue", "arguments": {"deed": "dawdle"}, "preview": true,
                               "includePicture": true, "limits": {"timeout": "60s"}})"),
              AllOf(HasSubstr(R"("moves":[{"move":"up","state":"A1","picture":)"),
                    Not(HasSubstr("remaining"))));
}

TEST_F(GatewayTest, ErrorsKeepTheirCodeMessageAndDetails) {
  for (const char* method : {"Hint", "Solve"}) {
    const std::string answer =
        Post(method, R"({"solver": "prime-path", "arguments": {"from": "4", "to": "7"}})");
    ASSERT_THAT(answer, EndsWith("\n400"));
    const nlohmann::json error = nlohmann::json::parse(answer.substr(0, answer.size() - 3));
    EXPECT_EQ(error["code"], "invalid_argument");
    EXPECT_EQ(error["message"], "from: 4 is not prime");
    EXPECT_EQ(error["details"][0]["type"], "google.rpc.ErrorInfo");
    EXPECT_EQ(error["details"][0]["debug"]["metadata"]["parameter"], "from");
  }
  EXPECT_THAT(Post("Hint", R"({"solver": "none"})"),
              AllOf(HasSubstr("not_found"), EndsWith("404")));
  EXPECT_THAT(Post("Hint", R"({"slover": "x"})"), AllOf(HasSubstr("slover"), EndsWith("400")));
  EXPECT_THAT(Post("Hint", "\xFF{"), EndsWith("400"));
  EXPECT_THAT(Post("Hint", kDawdleInJson, {"-H", "Connect-Timeout-Ms: 50"}), EndsWith("504"));
  EXPECT_THAT(Post("Hint", "{}", {"-H", "Connect-Timeout-Ms: soon"}), EndsWith("400"));
  EXPECT_THAT(Post("Hint", "{}", {"-H", "Content-Encoding: br"}),
              AllOf(HasSubstr("identity"), EndsWith("501")));
  EXPECT_THAT(Curl({gateway_.UrlOf("Hint")}), EndsWith("405"));
  EXPECT_THAT(Curl({"--json", "{}", gateway_.url() + "puzzled.v1.PluginService/ListPlugins"}),
              EndsWith("404"));
  EXPECT_THAT(Curl({"--path-as-is", gateway_.url() + "../../../bin/puzzle"}), EndsWith("404"));
}

TEST_F(GatewayTest, ALaterErrorIsTheLastLine) {
  Process curl({"curl", "-sN", "--noproxy", "*", "--json", kDawdleInJson, gateway_.UrlOf("Solve")});
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(curl.out(), "progress"); }));
  kill(daemon_.Workers("rogue").at(0), SIGKILL);
  const Words lines = LinesOf(curl.Wait().out);
  EXPECT_EQ(nlohmann::json::parse(lines.back())["code"], "internal");
}

TEST_F(GatewayTest, AClosedConnectionCancelsItsSearch) {
  for (const char* method : {"Hint", "Solve"}) {
    {
      const FileDescriptor socket = ConnectSocket(gateway_.address());
      WriteAll(socket.get(), gateway_.RequestFor(method, kDawdleInJson));
      ASSERT_TRUE(
          Eventually([&] { return daemon_.Metric(R"(puzzled_workers{state="busy"})") > 0; }));
    }
    const auto is_idle = [&] { return daemon_.Metric(R"(puzzled_workers{state="busy"})") == 0; };
    EXPECT_TRUE(Eventually(is_idle, std::chrono::seconds(30))) << "half of the search's own limit";
  }
}

TEST_F(GatewayTest, KeepsOutOtherSites) {
  const auto status_with = [&](const std::string& header) {
    const std::string answer = Post("ListSolvers", "{}", {"-H", header});
    return answer.substr(answer.size() - 3);
  };
  for (const char* header : {"Host: rebound.example", "Host: 127.0.0.1.rebound.example:80",
                             "Host:", "Origin: http://other.example", "Origin: null",
                             "Origin: http://127.0.0.1:1", "Origin: http://games.example"}) {
    EXPECT_EQ(status_with(header), "403") << header;
  }
  for (const std::string& header :
       Words{"Host: localhost:8080", "Host: [::1]:80", "Host: games.example",
             "Origin: http://" + gateway_.address()}) {
    EXPECT_EQ(status_with(header), "200") << header;
  }
  EXPECT_THAT(Post("ListSolvers", "{}", {"-i", "-H", "Origin: https://games.example"}),
              HasSubstr("Access-Control-Allow-Origin: https://games.example\r\n"));
  for (const char* type : {"text/plain", "application/x-www-form-urlencoded", ""}) {
    EXPECT_EQ(status_with(absl::StrCat("Content-Type: ", type)), "415") << type;
  }
  EXPECT_THAT(Curl({"-H", "Host: rebound.example", gateway_.url()}), EndsWith("403"));
  EXPECT_THAT(Curl({"-I", gateway_.url()}),
              HasSubstr("Content-Security-Policy: default-src 'none'"));
  EXPECT_THAT(RunPuzzle({"web", "--listen", "127.0.0.1:0", "--allow-origin", "*"}),
              Fails(2, "is not one origin"));
}

TEST_F(GatewayTest, BoundsSizesAndSlowClients) {
  EXPECT_THAT(Post("Hint", std::string(41 << 20, ' ')),
              AllOf(HasSubstr("larger than 40 MiB"), EndsWith("429")));
  EXPECT_THAT(Post("Hint", std::string(41 << 20, ' '), {"-H", "Transfer-Encoding: chunked"}),
              EndsWith("429"));
  EXPECT_THAT(Post("Hint", "{}", {"-H", "Long: " + std::string(40'000, 'x')}), EndsWith("431"));
  EXPECT_THAT(Converse(gateway_, "\x16\x03 nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400 "));

  const Gateway hasty(daemon_.Client({}), {"--max-client-wait", "500ms"});
  const std::string request = hasty.RequestFor("Hint", kPrimesInJson);
  EXPECT_EQ(Converse(hasty, request.substr(0, 20)), "");
  EXPECT_EQ(Converse(hasty, request.substr(0, request.size() - 1)), "");
  const Words answers = absl::StrSplit(Converse(hasty, request + request), "HTTP/1.1 200 OK");
  EXPECT_EQ(answers.size(), 3) << "two requests on one connection";
}

TEST(GatewayExposure, BeyondLoopbackNeedsTlsOrConsent) {
  EXPECT_THAT(RunPuzzle({"web", "--listen", "0.0.0.0:0"}), Fails(2, "--https-cert"));

  const TemporaryFolder folder;
  const std::string cert = folder.path() / "cert.pem";
  const std::string key = folder.path() / "key.pem";
  RunProgram({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
              "-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
              key, "-out", cert});
  EXPECT_THAT(
      RunPuzzle({"web", "--listen", "127.0.0.1:0", "--https-cert", cert, "--https-key", cert}),
      Fails(2, "--https-key"));
  const Gateway gateway(Puzzle({}), {"--https-cert", cert, "--https-key", key, "--https-ca", cert});
  const Words solve = {"--cacert", cert, "--json", kPrimesInJson, gateway.UrlOf("Solve")};
  EXPECT_EQ(Curl(solve), "000");
  EXPECT_THAT(Curl(solve + Words{"--cert", cert, "--key", key}), EndsWith("}\n200"));
}

TEST(PrivateGateway, HasADaemonsLimitsAndStartsAnotherIfItDies) {
  Gateway gateway(Puzzle({}));
  const auto solve = [&] { return Curl({"--json", kPrimesInJson, gateway.UrlOf("Solve")}); };
  EXPECT_THAT(solve(), HasSubstr(R"("timeout":"60s")"));
  const pid_t first = ChildrenOf(gateway.pid()).at(0);
  kill(first, SIGKILL);
  ASSERT_TRUE(Eventually([&] { return !IsRunning(first) && solve().ends_with("}\n200"); }));

  const std::vector<pid_t> helpers = DescendantsOf(gateway.pid());
  gateway.Signal(SIGTERM);
  EXPECT_EQ(gateway.Wait().status, 0);
  EXPECT_TRUE(Eventually([&] { return std::ranges::none_of(helpers, IsRunning); }));
}

TEST(Play, OpensTheBrowserAtTheInstanceOrSaysWhatIsWrong) {
  const TemporaryFolder folder;
  const std::string browser =
      folder.Write("browser", "#!/bin/sh\nprintf '%s\\n' \"$1\" >\"$0.url\"\n");
  std::filesystem::permissions(browser, std::filesystem::perms::owner_all);
  const Process play(Words{"env", "BROWSER=" + browser} +
                     Puzzle({"play", "graph", "a $(b)&", "a", "$(b)&"}));
  ASSERT_TRUE(Eventually([&] { return ReadFile(browser + ".url").ends_with('\n'); })) << play.err();
  EXPECT_EQ(ReadFile(browser + ".url"), play.out());
  EXPECT_THAT(play.out(), EndsWith("/#graph/edges=a%20%24%28b%29%26&from=a&to=%24%28b%29%26\n"));
  EXPECT_THAT(RunPuzzle({"play", "prime-path", "4", "7"}), Fails(2, "from: 4 is not prime"));
  EXPECT_THAT(RunPuzzle({"play", "prime-pth"}), Fails(2, "did you mean prime-path?"));
}

}  // namespace
}  // namespace puzzled::testing
