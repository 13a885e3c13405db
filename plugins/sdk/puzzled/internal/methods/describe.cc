#include "absl/strings/str_cat.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

void Describe(const ParameterInfo& info, v1::Parameter& parameter) {
  parameter.set_name(info.name);
  parameter.set_type(info.type);
  parameter.set_list(info.list);
  parameter.set_goal(info.goal);
  parameter.set_help(info.help);
  if (info.default_value) parameter.set_default_value(*info.default_value);
  if (info.bounds) {
    parameter.set_min(info.bounds->min);
    parameter.set_max(info.bounds->max);
  }
  parameter.mutable_choices()->Add(info.choices.begin(), info.choices.end());
}

}  // namespace

absl::Status DescribeMethod(const Solver& solver, Host& host) {
  const SolverInfo& info = solver.Info();
  const absl::StatusOr<Arguments> example = ParseArguments(info.example, info.parameters);
  if (!example.ok())
    return absl::InternalError(absl::StrCat("kExample: ", example.status().message()));

  v1::DescribeSolverResponse response;
  v1::Solver& description = *response.mutable_solver();
  description.set_name(info.name);
  description.set_summary(info.summary);
  description.mutable_example()->insert(example->begin(), example->end());
  for (const ParameterInfo& parameter : info.parameters) {
    Describe(parameter, *description.add_parameters());
  }
  for (const FormatInfo& format : info.formats) {
    v1::Format& described = *description.add_formats();
    described.set_name(format.name);
    described.set_summary(format.summary);
    const Judge& judge = format.judge;
    described.set_accepts(static_cast<v1::Accepts>(judge.accepts));
    described.set_counted(judge.counted);
    if (judge.terminator[0] != '\0') described.set_terminator(absl::StrCat(judge.terminator, "\n"));
    described.set_max_cases(judge.max_cases);
    described.set_one_case_suffices(judge.one_case_suffices);
  }
  for (const Method& method : kMethods) description.add_methods(method.name);
  for (const char* feature : {"pictures", "compare", "explain", "keep-going", "hosted-tables"})
    description.add_features(feature);
  for (const Strategy strategy : info.strategies) description.add_strategies(Name(strategy));
  description.mutable_abilities()->Add(info.abilities.begin(), info.abilities.end());
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
