// The API as a gRPC client in any language sees it.

#include <grpcpp/grpcpp.h>

#include "absl/strings/str_cat.h"
#include "common/units.h"
#include "google/protobuf/wrappers.pb.h"
#include "puzzled/v1/solver.grpc.pb.h"
#include "tests/end_to_end/matchers.h"
#include "tests/harness/raw_rpc.h"

namespace puzzled::testing {
namespace {

class RpcTest : public ::testing::Test {
 protected:
  struct Stream {
    std::vector<v1::SolveResponse> messages;
    grpc::Status status;
  };

  Stream Solve(const v1::SolveRequest& request, Duration deadline = std::chrono::minutes(2)) {
    grpc::ClientContext context;
    context.set_deadline(std::chrono::system_clock::now() + deadline);
    const auto reader = stub_->Solve(&context, request);
    Stream stream;
    for (v1::SolveResponse response; reader->Read(&response);) stream.messages.push_back(response);
    stream.status = reader->Finish();
    return stream;
  }

  bool IsHealthy(const std::string& service) {
    google::protobuf::StringValue request;  // The same on the wire as a HealthCheckRequest.
    request.set_value(service);
    return CallRaw(*channel_, "/grpc.health.v1.Health/Check", {request.SerializeAsString()}) ==
           "\x08\x01";
  }

  Words DaemonFlags() const {
    for (const char* name : {"rogue", "babbler"}) folder_.Copy(TestPlugin(name));
    // The babbler looks for a file in the daemon's working folder.
    std::filesystem::current_path(folder_.path());
    return {"--plugin-dir", folder_.path(), "--plugin-dir", BundledPlugin("").parent_path(),
            "--max-path",   "600000",       "--timeout",    "30s"};
  }

  void TearDown() override { std::filesystem::current_path(home_); }

  const std::filesystem::path home_ = std::filesystem::current_path();
  TemporaryFolder folder_;
  Daemon daemon_{DaemonFlags()};
  const std::shared_ptr<grpc::Channel> channel_ = OpenChannel(daemon_.address());
  const std::unique_ptr<v1::SolverService::Stub> stub_ = v1::SolverService::NewStub(channel_);
};

TEST_F(RpcTest, ASmallSolveIsOneMessage) {
  const Stream stream = Solve(kPrimes);
  ASSERT_TRUE(stream.status.ok());
  ASSERT_EQ(stream.messages.size(), 1);
  const v1::SolveResponse& response = stream.messages[0];
  EXPECT_EQ(response.path_size(), 7);
  EXPECT_EQ(response.path(0).move(), "");
  EXPECT_EQ(response.path(1).move(), "1733");
  EXPECT_EQ(response.result().outcome(), v1::OUTCOME_SOLVED);
  EXPECT_EQ(response.result().steps(), 6);
  EXPECT_EQ(response.result().strategy(), "distance-table");
  EXPECT_EQ(response.result().build(), daemon_.connection().DescribeSolver("prime-path")->build());
}

TEST_F(RpcTest, TheStepCountIsPresentExactlyWhenSolved) {
  const auto result = [&](const char* from, const char* to) {
    return daemon_.Solve(Request("prime-path", {{"from", from}, {"to", to}})).value().result();
  };
  EXPECT_TRUE(result("1033", "1033").has_steps());
  EXPECT_EQ(result("100003", "294001").outcome(), v1::OUTCOME_UNSOLVABLE);
  EXPECT_FALSE(result("100003", "294001").has_steps());
}

TEST_F(RpcTest, ALongPathComesInPiecesWithinBothCaps) {
  v1::SolveRequest request = Request("catch-that-cow", {{"from", "600000"}, {"to", "0"}});
  const Stream stream = Solve(request);
  ASSERT_TRUE(stream.status.ok());
  int expected = 600'000;
  for (const v1::SolveResponse& message : stream.messages) {
    EXPECT_EQ(message.has_result(), &message == &stream.messages.back());
    for (const v1::Step& step : message.path()) ASSERT_EQ(step.state(), std::to_string(expected--));
  }
  EXPECT_EQ(expected, -1);

  for (const auto& [from, cap] : {std::pair{"600001", 1'000'000}, {"5", 4}}) {
    (*request.mutable_arguments())["from"] = from;
    request.set_max_path_steps(cap);
    const v1::SolveResponse response = daemon_.Solve(request).value();
    EXPECT_EQ(response.result().steps(), std::stoi(from));
    EXPECT_TRUE(response.result().path_omitted());
    EXPECT_EQ(response.path_size(), 0);
  }
}

TEST_F(RpcTest, ALongSearchReportsProgressAndASpentBudgetIsAnOutcome) {
  v1::SolveRequest request = Rogue("dawdle");
  *request.mutable_limits()->mutable_timeout() = ToProto(std::chrono::seconds(1));
  const Stream stream = Solve(request);
  ASSERT_TRUE(stream.status.ok());
  EXPECT_GT(stream.messages.front().progress().statistics().states_expanded(), 0);
  const v1::SolveResult& result = stream.messages.back().result();
  EXPECT_EQ(result.outcome(), v1::OUTCOME_LIMIT);
  EXPECT_EQ(result.limit(), v1::LIMIT_TIME);
  EXPECT_GT(result.lower_bound(), 0);
  EXPECT_FALSE(result.has_steps());
}

TEST_F(RpcTest, ARequestCannotRaiseTheDaemonsLimits) {
  v1::SolveRequest request = kPrimes;
  request.mutable_limits()->mutable_timeout()->set_seconds(std::numeric_limits<int64_t>::max());
  request.mutable_limits()->set_max_memory_bytes(1 << 20);
  const v1::Limits granted = daemon_.Solve(request).value().result().limits();
  EXPECT_EQ(granted.timeout().seconds(), 30);
  EXPECT_EQ(granted.max_memory_bytes(), 1 << 20);
  request.mutable_limits()->mutable_timeout()->set_seconds(-1);
  EXPECT_THAT(daemon_.Solve(request), IsError(absl::StatusCode::kInvalidArgument, "negative"));
}

TEST_F(RpcTest, TheCallsDeadlineReachesTheSearch) {
  EXPECT_EQ(Solve(Rogue("spin"), std::chrono::seconds(1)).status.error_code(),
            grpc::DEADLINE_EXCEEDED);
  EXPECT_TRUE(Eventually([&] { return absl::StrContains(daemon_.err(), "reason=cancelled"); }));
  EXPECT_TRUE(Eventually([&] { return daemon_.Workers("rogue").empty(); }));
}

TEST_F(RpcTest, ErrorsKeepTheirCodeWhateverTheRequestHolds) {
  std::string huge;
  while (huge.size() < 100'000) huge += "é";
  EXPECT_THAT(daemon_.Solve(Request(huge, {})),
              IsError(absl::StatusCode::kNotFound, "no solver is called"));
  EXPECT_THAT(daemon_.Solve(Request("prime-path", {{"from", huge}, {"to", "2"}})),
              IsError(absl::StatusCode::kInvalidArgument, "is not a whole number"));
  EXPECT_THAT(daemon_.Solve(Request("knight-move", {})),
              IsError(absl::StatusCode::kNotFound, "did you mean knight-moves?"));
}

TEST_F(RpcTest, ReplayTakesBlocksCutAnywhereAndCountsTheirBytes) {
  const auto replay = [&](const std::vector<std::string>& blocks, grpc::Status& status) {
    v1::ReplayRequest start;
    start.mutable_start()->set_solver("catch-that-cow");
    start.set_input("5 1");
    v1::ReplayResponse merged;
    merged.ParseFromString(CallRaw(*channel_, "/puzzled.v1.SolverService/Replay",
                                   Words{start.SerializeAsString()} + blocks, &status));
    return merged;
  };
  const auto block = [](const std::string& input) {
    v1::ReplayRequest request;
    request.set_input(input);
    return request.SerializeAsString();
  };
  grpc::Status status;
  v1::ReplayResponse response = replay({block(""), block("7\n")}, status);
  EXPECT_TRUE(status.ok());
  EXPECT_EQ(response.output(), "4\n");
  EXPECT_EQ(response.cases(), 1);
  EXPECT_TRUE(response.result().complete());
  EXPECT_EQ(response.result().input_bytes(), 5);

  // A request that cannot be parsed must not pass for the end of the file.
  EXPECT_FALSE(replay({"\xFF\xFF", block("7\n")}, status).has_result());
  EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT);

  response = replay({block("7\nx")}, status);
  EXPECT_EQ(response.error().line(), 2);
  EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT);
  EXPECT_EQ(status.error_message(), "line 2: \"x\" is not a whole number");

  CallRaw(*channel_, "/puzzled.v1.SolverService/Replay", {block("5 17\n")}, &status);
  EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT);
}

TEST_F(RpcTest, ReflectionDescribesEveryServiceThatItLists) {
  const auto ask = [&](char field, const std::string& text) {
    return CallRaw(*channel_, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
                   {std::string{field, static_cast<char>(text.size())} + text});
  };
  constexpr char kFileContainingSymbol = 0x22;
  constexpr char kListServices = 0x3A;
  for (const auto& [service, word] : {std::pair{"puzzled.v1.SolverService", "max_path_steps"},
                                      {"puzzled.v1.PluginService", "folder_errors"},
                                      {"grpc.health.v1.Health", "NOT_SERVING"}}) {
    EXPECT_THAT(ask(kListServices, "*"), HasSubstr(service));
    EXPECT_THAT(ask(kFileContainingSymbol, service), HasSubstr(word));
  }
}

TEST_F(RpcTest, EveryMethodOfTheProtosIsServed) {
  for (const auto* file : {v1::Solver::descriptor()->file(), v1::Plugin::descriptor()->file()}) {
    const auto& service = *file->service(0);
    for (int index = 0; index < service.method_count(); ++index) {
      const std::string path =
          absl::StrCat("/", service.full_name(), "/", service.method(index)->name());
      grpc::Status status;
      CallRaw(*channel_, path.c_str(), {""}, &status);
      EXPECT_NE(status.error_code(), grpc::UNIMPLEMENTED) << path;
    }
  }
  grpc::Status status;
  CallRaw(*channel_, "/puzzled.v1.SolverService/MadeUp", {""}, &status);
  EXPECT_EQ(status.error_code(), grpc::UNIMPLEMENTED);
}

TEST_F(RpcTest, AWatcherOfHealthHearsEachChange) {
  RawCall watch(*channel_, "/grpc.health.v1.Health/Watch");
  watch.Write("\x0A\x09" + std::string("countdown"));
  const auto next = [&] {
    grpc::ByteBuffer response;
    grpc::Slice slice;
    const bool read = watch.stream->Read(&response) && response.DumpToSingleSlice(&slice).ok();
    return read ? std::string(slice.begin(), slice.end()) : "";
  };
  EXPECT_EQ(next(), "\x08\x03") << "unknown";
  const std::string countdown = folder_.Copy(TestPlugin("countdown"));
  EXPECT_EQ(next(), "\x08\x01") << "serving";
  std::filesystem::remove(countdown);
  EXPECT_EQ(next(), "\x08\x02") << "not serving";
}

TEST_F(RpcTest, HealthKnowsAFileThatIsRefusedLater) {
  folder_.Write("junk.so", "junk");
  google::protobuf::StringValue request;
  request.set_value("junk");
  EXPECT_TRUE(Eventually([&] {
    grpc::Status status;
    CallRaw(*channel_, "/grpc.health.v1.Health/Check", {request.SerializeAsString()}, &status);
    return status.ok();
  }));
  EXPECT_FALSE(IsHealthy("junk"));
}

TEST_F(RpcTest, HealthFollowsEachSolversRealState) {
  for (const char* service :
       {"", "puzzled.v1.SolverService", "puzzled.v1.PluginService", "prime-path", "babbler"}) {
    EXPECT_TRUE(IsHealthy(service)) << service;
  }
  EXPECT_FALSE(IsHealthy("countdown"));
  const std::string countdown = folder_.Copy(TestPlugin("countdown"));
  EXPECT_TRUE(Eventually([&] { return IsHealthy("countdown"); }));
  std::filesystem::remove(countdown);
  EXPECT_TRUE(Eventually([&] { return !IsHealthy("countdown"); }));

  const std::string sick = folder_.Write("sick", "");
  for (int i = 0; i < 3; ++i) {
    EXPECT_FALSE(daemon_.Solve(Request("babbler", {})).ok());
    EXPECT_FALSE(daemon_.Solve(Rogue("abort")).ok());
  }
  EXPECT_TRUE(Eventually([&] { return !IsHealthy("babbler"); }));
  EXPECT_THAT(RunProgram(daemon_.Client({"plugin", "status"})).out,
              HasSubstr("babbler.so is failing"));
  EXPECT_TRUE(IsHealthy("rogue")) << "it crashes for one client, but still answers its example";
  std::filesystem::remove(sick);
  EXPECT_TRUE(Eventually([&] { return IsHealthy("babbler"); }));
}

}  // namespace
}  // namespace puzzled::testing
