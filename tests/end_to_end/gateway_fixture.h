// A gateway before a daemon, to be called by curl and by bare sockets.

#pragma once

#include <string>

#include "tests/end_to_end/matchers.h"
#include "tests/harness/gateway.h"
#include "tests/harness/raw_rpc.h"

namespace puzzled::testing {

inline constexpr char kPrimesInJson[] =
    R"({"solver": "prime-path", "arguments": {"from": "1033", "to": "8179"}})";
inline constexpr char kDawdleInJson[] = R"({"solver": "rogue", "arguments": {"deed": "dawdle"}})";

// The body, and then the HTTP status.
inline std::string Curl(const Words& arguments, const std::string& input = "") {
  return RunProgram(Words{"curl", "-s", "--noproxy", "*", "-w", "%{http_code}"} + arguments, input)
      .out;
}

// All that comes back before the gateway hangs up.
inline std::string Converse(const Gateway& gateway, const std::string& bytes) {
  const FileDescriptor socket = ConnectSocket(gateway.address());
  WriteAll(socket.get(), bytes);
  return ReadToEnd(socket.get());
}

class GatewayTest : public ::testing::Test {
 protected:
  static Words FlagsWithRogue(const TemporaryFolder& folder) {
    folder.Copy(TestPlugin("rogue"));
    folder.Copy(BundledPlugin("prime-path"));
    return {"--plugin-dir", folder.path(), "--metrics", "127.0.0.1:0"};
  }

  std::string Post(const std::string& method, const std::string& body, const Words& more = {}) {
    return Curl(Words{"--json", "@-", gateway_.UrlOf(method)} + more, body);
  }

  TemporaryFolder folder_;
  Daemon daemon_{FlagsWithRogue(folder_)};
  Gateway gateway_{daemon_.Client({}), {"--allow-origin", "https://Games.example:443/"}};
};

}  // namespace puzzled::testing
