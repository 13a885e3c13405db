// The library's side of the C ABI. Not installed: it includes protobuf.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "puzzled/abi.h"
#include "puzzled/internal/solver.h"
#include "puzzled/v1/call_context.pb.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::internal {

// One call from the host, in messages rather than bytes.
class Host : public Budget::Listener {
 public:
  explicit Host(const puzzled_call& call);

  const v1::CallContext& context() const { return context_; }
  Budget::Limits limits() const;

  // False when there are no more requests.
  bool Read(google::protobuf::MessageLite& request);
  void Write(const google::protobuf::MessageLite& response, bool last);
  bool Cancelled() override { return call_.is_cancelled(&call_) != 0; }

 private:
  const puzzled_call& call_;
  v1::CallContext context_;
  TableHome table_home_;
  std::string serialized_;
};

// Nullopt for the empty name. The daemon has refused those that the solver lacks.
std::optional<Strategy> FindStrategy(const Solver& solver, absl::string_view name);

void SetStatistics(const Budget& budget, v1::Statistics& statistics);
v1::Progress ProgressOf(const Budget& budget);
v1::Limit LimitOf(Budget::Stop stop);

// Makes the labels safe, and crops the cells.
void SetPicture(Picture picture, v1::Picture& message);

// The first for the empty name.
absl::StatusOr<const FormatInfo*> FindFormat(const Solver& solver, absl::string_view name);

Arguments ArgumentsIn(const auto& request) {
  return {request.arguments().begin(), request.arguments().end()};
}

// For a method that has no way to report a limit in its response.
absl::Status StatusOf(const Budget& budget);

// The RPCs.
absl::Status DescribeMethod(const Solver& solver, Host& host);
absl::Status SolveMethod(const Solver& solver, Host& host);
absl::Status ReplayMethod(const Solver& solver, Host& host);
absl::Status ExploreMethod(const Solver& solver, Host& host);
absl::Status HintMethod(const Solver& solver, Host& host);
absl::Status VerifyMethod(const Solver& solver, Host& host);
absl::Status GenerateMethod(const Solver& solver, Host& host);
absl::Status SampleMethod(const Solver& solver, Host& host);
absl::Status CheckMethod(const Solver& solver, Host& host);

struct Method {
  const char* name;
  absl::Status (*run)(const Solver& solver, Host& host);
};
inline constexpr Method kMethods[] = {
    {"DescribeSolver", DescribeMethod}, {"Solve", SolveMethod},   {"Replay", ReplayMethod},
    {"Explore", ExploreMethod},         {"Hint", HintMethod},     {"Verify", VerifyMethod},
    {"Generate", GenerateMethod},       {"Sample", SampleMethod}, {"Check", CheckMethod}};

}  // namespace puzzled::internal
