#include <algorithm>

#include "common/status_macros.h"
#include "puzzled/internal/generate/test_cases.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

absl::StatusOr<std::vector<TestCase>> Select(const v1::GenerateCasesRequest& request,
                                             Roller& roller, Budget& budget) {
  constexpr uint32_t kMaxCases = 10'000;
  const WantedCases wanted = {std::clamp(request.count(), 1U, kMaxCases),
                              {request.avoid().begin(), request.avoid().end()}};
  Random random(request.seed());
  switch (request.kind()) {
    case v1::CASE_KIND_RANDOM:
      return RandomCases(roller, wanted, random, budget);
    case v1::CASE_KIND_BOUNDARY:
      return BoundaryCases(roller, wanted, random, budget);
    case v1::CASE_KIND_EVERY:
      return EveryCase(roller, wanted, budget);
    case v1::CASE_KIND_HARDEST:
      return HardestCases(roller, wanted, random, budget);
    case v1::CASE_KIND_ROLLS:
      return CaseFromRolls(roller,
                           {request.rolls().data(), request.rolls().data() + request.rolls_size()});
    default:
      return absl::UnimplementedError("kind: this plugin does not know it");
  }
}

}  // namespace

absl::Status GenerateCasesMethod(const Solver& solver, Host& host) {
  v1::GenerateCasesRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  ASSIGN_OR_RETURN(const FormatInfo* format, FindFormat(solver, request.format()));
  ASSIGN_OR_RETURN(Roller roller,
                   Roller::Create(solver, *format, ArgumentsIn(request), UnwrittenIn(request)));
  roller.RollStarts();
  Budget budget(host.limits(), &host);
  ASSIGN_OR_RETURN(const std::vector<TestCase> cases, Select(request, roller, budget));
  RETURN_IF_ERROR(StatusOf(budget));

  v1::GenerateCasesResponse response;
  size_t bytes = 0;
  for (const TestCase& test_case : cases) {
    constexpr size_t kFraming = 5;
    v1::TestCase added;
    added.set_text(test_case.text);
    added.mutable_rolls()->Add(test_case.rolls.begin(), test_case.rolls.end());
    const size_t size = added.ByteSizeLong() + kFraming;
    if (bytes + size > PUZZLED_MAX_MESSAGE_SIZE) continue;
    bytes += size;
    *response.add_cases() = std::move(added);
  }
  if (request.kind() == v1::CASE_KIND_EVERY && response.cases_size() < std::ssize(cases)) {
    response.clear_cases();
  }
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
