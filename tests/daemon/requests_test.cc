// What the daemon learns from a request before a plugin sees it.

#include <string>

#include "daemon/relay/features.h"
#include "daemon/rpc/request_bytes.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace puzzled::daemon {
namespace {

TEST(FirstField, IsTheOneThatAParserWouldKeep) {
  v1::SolveRequest request;
  request.set_count(true);
  (*request.mutable_arguments())["n"] = "3";
  const std::string others = request.SerializeAsString();
  EXPECT_EQ(CommonFieldsOf(others).value().first, "");
  EXPECT_EQ(CommonFieldsOf(others + "\x0A\x01x").value().first, "x");
  EXPECT_EQ(CommonFieldsOf("\x0A\x01x" + others + "\x0A\x01y").value().first, "y");
}

TEST(FirstField, RefusesWhatIsNoMessage) {
  for (const char* bytes : {"\x0A\x05x", "\x12\x05x", "\x0F", "\x0C", "\x13", "\x10"}) {
    EXPECT_EQ(CommonFieldsOf(bytes).status(), MalformedRequest());
  }
}

// `fields` is a request in protobuf's text format.
template <typename Request>
void ExpectToNeed(const std::string& feature, const std::string& fields) {
  SCOPED_TRACE(fields);
  Request request;
  v1::Solver solver;
  solver.set_name("bare");
  EXPECT_EQ(CheckFeatures(solver, request), absl::OkStatus());
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(fields, &request));
  if (feature == "exact-bytes") solver.add_features("compare");
  EXPECT_EQ(CheckFeatures(solver, request),
            absl::UnimplementedError("bare does not offer " + feature));
  solver.add_features(feature);
  EXPECT_EQ(CheckFeatures(solver, request), absl::OkStatus());
}

TEST(Features, EachOptionalFieldNeedsItsOwn) {
  ExpectToNeed<v1::SolveRequest>("pictures", "max_pictures: 1");
  ExpectToNeed<v1::SolveRequest>("count", "count: true");
  ExpectToNeed<v1::SolveRequest>("count", "all: true");
  ExpectToNeed<v1::SolveRequest>("best-effort", "best_effort: true");
  ExpectToNeed<v1::HintRequest>("pictures", "include_picture: true");
  ExpectToNeed<v1::HintRequest>("preview", "preview: true");
  ExpectToNeed<v1::StreamHintRequest>("pictures", "include_picture: true");
  ExpectToNeed<v1::ReplayRequest>("best-effort-cases", "start { best_effort: true }");
  ExpectToNeed<v1::StreamHintRequest>("best-effort", "best_effort: true");
  ExpectToNeed<v1::ReplayRequest>("compare", "start { compare {} }");
  ExpectToNeed<v1::ReplayRequest>("exact-bytes", "start { compare { exact_bytes: true } }");
  ExpectToNeed<v1::ReplayRequest>("explain", "start { explain: true }");
  ExpectToNeed<v1::ReplayRequest>("keep-going", "start { keep_going: true }");
  ExpectToNeed<v1::ReplayRequest>("case-results", "start { results: true }");
  ExpectToNeed<v1::ReplayRequest>("resume", "start { resume {} }");
  ExpectToNeed<v1::ReplayRequest>("held-arguments", "start { arguments { key: 'n' } }");
  ExpectToNeed<v1::GenerateRequest>("held-arguments", "held: 'n'");
  ExpectToNeed<v1::GenerateRequest>("level-filters", "steps_range {}");
  ExpectToNeed<v1::GenerateRequest>("level-filters", "cost_range {}");
  ExpectToNeed<v1::GenerateRequest>("level-filters", "unique: true");
  ExpectToNeed<v1::GenerateRequest>("level-pictures", "include_picture: true");
  ExpectToNeed<v1::GenerateRequest>("level-moves", "include_moves: true");
  ExpectToNeed<v1::GenerateRequest>("like-levels", "like { key: 'n' }");
  ExpectToNeed<v1::HintRequest>("walks", "walk_to {}");
  ExpectToNeed<v1::HintRequest>("best-only", "best_only: true");
  ExpectToNeed<v1::StreamHintRequest>("best-only", "best_only: true");
  ExpectToNeed<v1::ReplayRequest>("parts", "start { part: true }");
  ExpectToNeed<v1::ReplayRequest>("parts", "start { first_case: 1 }");
  ExpectToNeed<v1::ReplayRequest>("parts", "start { case_count: 1 }");
  ExpectToNeed<v1::GenerateRequest>("parts", "part: true");
  ExpectToNeed<v1::GenerateRequest>("parts", "may_split: true");
  ExpectToNeed<v1::GenerateCasesRequest>("held-arguments", "held: 'n'");
  ExpectToNeed<v1::GenerateCasesRequest>("avoid-cases", "avoid: '3'");
}

}  // namespace
}  // namespace puzzled::daemon
