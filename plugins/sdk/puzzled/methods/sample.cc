#include <algorithm>

#include "common/status_macros.h"
#include "puzzled/generate/samples.h"
#include "puzzled/methods/host.h"

namespace puzzled::internal {
namespace {

absl::StatusOr<std::vector<Sample>> Select(const v1::SampleRequest& request, Roller& roller,
                                           Budget& budget) {
  constexpr uint32_t kMostCases = 10'000;
  const size_t count = std::clamp(request.count(), 1U, kMostCases);
  Random random(request.seed());
  switch (request.selection()) {
    case v1::SELECTION_UNSPECIFIED:
      return RandomSamples(roller, count, random, budget);
    case v1::SELECTION_BOUNDARY:
      return BoundarySamples(roller, count, random, budget);
    case v1::SELECTION_EVERY:
      return EverySample(roller, count, budget);
    case v1::SELECTION_HARDEST:
      return HardestSamples(roller, count, random, budget);
    case v1::SELECTION_ROLLS:
      return SampleFromRolls(
          roller, {request.rolls().data(), request.rolls().data() + request.rolls_size()});
    default:
      return absl::UnimplementedError("selection: this plugin does not know it");
  }
}

}  // namespace

absl::Status SampleMethod(const Solver& solver, Host& host) {
  v1::SampleRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  ASSIGN_OR_RETURN(const FormatInfo* format, FindFormat(solver, request.format()));
  Roller roller(solver, *format, ArgumentsIn(request));
  RETURN_IF_ERROR(roller.CheckHeld());
  Budget budget(host.limits(), &host);
  ASSIGN_OR_RETURN(const std::vector<Sample> samples, Select(request, roller, budget));
  RETURN_IF_ERROR(StatusOf(budget));

  v1::SampleResponse response;
  for (const Sample& sample : samples) {
    v1::Case& added = *response.add_cases();
    added.set_text(sample.text);
    added.mutable_rolls()->Add(sample.rolls.begin(), sample.rolls.end());
  }
  if (response.ByteSizeLong() > PUZZLED_MAX_MESSAGE_SIZE)
    return Invalid("count: so many cases do not fit in a message");
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
