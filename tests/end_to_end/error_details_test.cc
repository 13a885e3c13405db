// An error's google.rpc details, which docs/api.md lists.

#include <csignal>

#include "absl/strings/str_cat.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "tests/end_to_end/matchers.h"
#include "tests/harness/raw_rpc.h"

namespace puzzled::testing {
namespace {

namespace rpc = google::rpc;

class ErrorDetailsTest : public ::testing::Test {
 protected:
  Words Flags() const {
    plugins_.Copy(TestPlugin("rogue"));
    plugins_.Copy(BundledPlugin("prime-path"));
    return {
        "--plugin-dir", plugins_.path(), "--max-calls", "1", "--max-queue", "0", "--grace", "5m"};
  }

  // The reason, then whichever of the other details there are.
  std::string DetailsOf(const char* method, const google::protobuf::MessageLite& request) {
    grpc::Status status;
    CallRaw(*channel_, absl::StrCat("/puzzled.v1.SolverService/", method).c_str(),
            {request.SerializeAsString()}, &status);
    rpc::Status rich;
    EXPECT_TRUE(rich.ParseFromString(status.error_details()));
    EXPECT_EQ(rich.code(), status.error_code());
    EXPECT_EQ(rich.message(), status.error_message());

    std::string text;
    for (const google::protobuf::Any& detail : rich.details()) {
      if (rpc::ErrorInfo info; detail.UnpackTo(&info)) {
        text += info.reason();
        for (const char* key : {"solver", "parameter", "line"}) {
          if (info.metadata().contains(key)) {
            absl::StrAppend(&text, " ", key, "=", info.metadata().at(key));
          }
        }
      } else if (rpc::BadRequest bad; detail.UnpackTo(&bad)) {
        absl::StrAppend(&text, " field=", bad.field_violations(0).field());
      } else if (rpc::RetryInfo retry; detail.UnpackTo(&retry)) {
        absl::StrAppend(&text, " retry=", retry.retry_delay().seconds());
      }
    }
    return text;
  }

  TemporaryFolder plugins_;
  Daemon daemon_{Flags()};
  const std::shared_ptr<grpc::Channel> channel_ = OpenChannel(daemon_.address());
};

TEST_F(ErrorDetailsTest, NameTheParameterOrLine) {
  EXPECT_EQ(DetailsOf("Solve", Request("prime-path", {{"from", "1033"}, {"to", "8178"}})),
            "BAD_PARAMETER solver=prime-path parameter=to field=arguments.to");
  EXPECT_EQ(DetailsOf("Solve", Request("prime-path", {{"to", "2"}})),
            "BAD_PARAMETER solver=prime-path parameter=from field=arguments.from");
  EXPECT_EQ(DetailsOf("Solve", Request("prime-path", {{"form", "2"}})),
            "BAD_REQUEST solver=prime-path field=arguments");
  v1::SolveRequest negative = kPrimes;
  negative.mutable_limits()->mutable_timeout()->set_seconds(-1);
  EXPECT_EQ(DetailsOf("Solve", negative), "BAD_REQUEST solver=prime-path field=limits.timeout");
  v1::ReplayRequest replay;
  replay.mutable_start()->set_solver("prime-path");
  replay.set_input("2\n1033 8179\n1033 x\n");
  EXPECT_EQ(DetailsOf("Replay", replay), "BAD_INPUT solver=prime-path line=3 field=input");
}

TEST_F(ErrorDetailsTest, GiveTheReason) {
  EXPECT_EQ(DetailsOf("Solve", Request(Repeated("é", 5000), {})), "UNKNOWN_SOLVER");
  EXPECT_EQ(DetailsOf("Solve", Request(std::string(9 << 20, 'x'), {})), "REQUEST_TOO_LARGE");
  EXPECT_EQ(DetailsOf("Solve", Rogue("abort")), "PLUGIN_FAILED solver=rogue");
  EXPECT_EQ(DetailsOf("Solve", Rogue("throw-accents")), "PLUGIN_FAILED solver=rogue");
  v1::SolveRequest request = kPrimes;
  request.set_strategy("guessing");
  EXPECT_EQ(DetailsOf("Solve", request), "NOT_OFFERED solver=prime-path");
}

TEST_F(ErrorDetailsTest, SayWhenToRetry) {
  const Process busy(daemon_.Client({"solve", "rogue", "dawdle"}));
  daemon_.AwaitBusyWorkers("rogue");
  EXPECT_EQ(DetailsOf("Solve", Rogue("dawdle")), "OVERLOADED solver=rogue retry=1");
  daemon_.Signal(SIGTERM);
  // It turns unhealthy before it refuses calls, so a client that checks health gives up too soon.
  ASSERT_TRUE(Eventually([&] { return DetailsOf("Solve", kPrimes).starts_with("SHUTTING_DOWN"); }));
  EXPECT_EQ(DetailsOf("Solve", kPrimes), "SHUTTING_DOWN solver=prime-path retry=1");
}

}  // namespace
}  // namespace puzzled::testing
