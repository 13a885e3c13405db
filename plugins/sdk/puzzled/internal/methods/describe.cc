#include "absl/strings/str_cat.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

constexpr const char* kFeatures[] = {
    "pictures",          "compare",       "explain",        "keep-going",     "count",
    "best-effort",       "level-filters", "level-pictures", "held-arguments", "case-results",
    "exact-bytes",       "avoid-cases",   "preview",        "resume",         "best-only",
    "best-effort-cases", "walks",         "level-moves",    "like-levels",    "parts"};

void Describe(const ParameterInfo& info, v1::Parameter& parameter) {
  parameter.set_name(info.name);
  parameter.set_type(info.type);
  parameter.set_list(info.list);
  parameter.set_goal(info.goal);
  parameter.set_by_name(info.by_name);
  parameter.set_keeps_tabs(info.keeps_tabs);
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
  const absl::StatusOr<Arguments> example = ParseArguments(solver.example, solver.parameters);
  if (!example.ok()) {
    return absl::InternalError(absl::StrCat("its example is wrong: ", example.status().message()));
  }

  v1::DescribeSolverResponse response;
  v1::Solver& description = *response.mutable_solver();
  description.set_name(solver.name);
  description.set_summary(solver.summary);
  description.mutable_example()->insert(example->begin(), example->end());
  for (const ParameterInfo& parameter : solver.parameters) {
    Describe(parameter, *description.add_parameters());
  }
  for (const FormatInfo& format : solver.formats) {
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
  for (const char* feature : kFeatures) description.add_features(feature);
  for (const Algorithm* algorithm : solver.algorithms) description.add_strategies(algorithm->name);
  for (const char* ability : solver.abilities) description.add_abilities(ability);
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
