#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/tools/stress/contestant.h"
#include "client/tools/tools.h"

namespace puzzled::client {

using Cases = std::vector<v1::TestCase>;

// One run of the program, judged.
struct Trial {
  bool failed() const { return run.end != Run::kFinished || difference.has_value(); }

  Cases cases;
  std::string input, answers;
  Run run;
  std::optional<v1::Difference> difference;  // Of a run that finished.
  bool may_shrink_further = false;
};

// Makes cases, and tries the program on them.
class Tester {
 public:
  Tester(Connection& connection, Contestant& contestant, const CaseSetup& setup,
         Duration time_limit);

  const v1::Format& format() const { return format_; }
  Duration time_limit() const { return time_limit_; }

  // Long enough for the program to start and answer a small case, as far as is known.
  Duration ShortTimeLimit() const;

  // Smallest first.
  absl::StatusOr<Cases> MakeCases(v1::CaseKind kind, uint32_t count, uint64_t seed);

  // One case, or none.
  absl::StatusOr<Cases> CaseFromRolls(std::span<const int64_t> rolls);

  absl::StatusOr<Trial> Try(Cases cases, Duration time_limit);

 private:
  absl::StatusOr<Cases> Fetch(v1::GenerateCasesRequest request);

  Connection& connection_;
  Contestant& contestant_;
  const v1::Format format_;
  const v1::ReplayStart start_;
  const v1::ReplayStart check_start_;
  const Duration time_limit_;
  std::optional<Duration> quickest_;  // Of the runs that finished.
};

// Orders cases by how near their rolls are to 0.
bool IsSmaller(const v1::TestCase& a, const v1::TestCase& b);

}  // namespace puzzled::client
