#include "client/tools/stress/tester.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "client/tools/judge_files.h"

namespace puzzled::client {

bool IsSmaller(const v1::TestCase& a, const v1::TestCase& b) {
  const auto size = [](const v1::TestCase& one) {
    __int128_t sum = 0;
    for (const __int128_t roll : one.rolls()) sum += roll < 0 ? 1 - 2 * roll : 2 * roll;
    return std::tuple(one.rolls_size(), sum);
  };
  return size(a) < size(b);
}

Tester::Tester(Connection& connection, Contestant& contestant, const CaseSetup& setup,
               Duration time_limit)
    : connection_(connection),
      contestant_(contestant),
      format_(setup.format),
      start_(setup.start),
      check_start_(setup.StartForProgram()),
      time_limit_(time_limit) {}

Duration Tester::ShortTimeLimit() const {
  return std::clamp(4 * quickest_.value_or(Duration()), time_limit_ / 10, time_limit_);
}

absl::StatusOr<Cases> Tester::MakeCases(v1::CaseKind kind, uint32_t count, uint64_t seed) {
  v1::GenerateCasesRequest request;
  request.set_kind(kind);
  request.set_count(count);
  request.set_seed(seed);
  return Fetch(std::move(request));
}

absl::StatusOr<Cases> Tester::CaseFromRolls(std::span<const int64_t> rolls) {
  v1::GenerateCasesRequest request;
  request.set_kind(v1::CASE_KIND_ROLLS);
  request.mutable_rolls()->Add(rolls.begin(), rolls.end());
  return Fetch(std::move(request));
}

absl::StatusOr<Cases> Tester::Fetch(v1::GenerateCasesRequest request) {
  request.set_solver(start_.solver());
  request.set_format(start_.format());
  *request.mutable_limits() = start_.limits();
  *request.mutable_arguments() = start_.arguments();
  for (const auto& held : start_.arguments()) request.add_held(held.first);

  ASSIGN_OR_RETURN(const v1::GenerateCasesResponse response, connection_.GenerateCases(request));
  Cases cases(response.cases().begin(), response.cases().end());
  std::stable_sort(cases.begin(), cases.end(), IsSmaller);
  return cases;
}

absl::StatusOr<Trial> Tester::Try(Cases cases, Duration time_limit) {
  Trial trial;
  trial.input = JudgeFile(format_, cases);
  trial.cases = std::move(cases);
  ASSIGN_OR_RETURN(trial.answers, AnswersTo(connection_, start_, trial.input));
  // Where any solution will do, a right answer may be very long.
  const size_t slack = format_.accepts() == v1::ACCEPTS_ANY_VALID
                           ? std::min<size_t>(trial.cases.size(), 256) << 18
                           : 1 << 16;
  ASSIGN_OR_RETURN(trial.run,
                   contestant_.Feed(trial.input, time_limit, 16 * trial.answers.size() + slack));
  if (trial.run.end != Run::kFinished) return trial;
  quickest_ = std::min(quickest_.value_or(trial.run.time), trial.run.time);
  if (trial.run.output == trial.answers) return trial;

  ASSIGN_OR_RETURN(InputFile input, InputFile::FromBytes("generated cases", trial.input));
  ASSIGN_OR_RETURN(InputFile output,
                   InputFile::FromBytes("the program's output", trial.run.output));
  ASSIGN_OR_RETURN(const ReplayEnd end, RunReplay(connection_, {check_start_, input, &output}));
  if (end.error) return ErrorOf(end, input);
  trial.difference = end.difference;
  return trial;
}

}  // namespace puzzled::client
