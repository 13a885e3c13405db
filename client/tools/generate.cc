// puzzle generate.

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/console.h"
#include "client/tools/judge_files.h"
#include "client/tools/level_fetcher.h"
#include "client/tools/show.h"
#include "client/tools/tools.h"
#include "common/features.h"

namespace puzzled::client {
namespace {

void SetFilters(const GenerateOptions& options, v1::GenerateRequest& request) {
  // A single number of steps needs no feature of the plugin.
  if (options.steps && options.steps->min() == options.steps->max()) {
    request.set_steps(options.steps->min());
  } else if (options.steps) {
    *request.mutable_steps_range() = *options.steps;
  }
  if (options.cost) *request.mutable_cost_range() = *options.cost;
  request.set_unique(options.unique);
}

// The levels of a pack that have one par.
struct Rung {
  uint64_t par;
  uint32_t count;
};

// Spreads `count` levels evenly from one end of the range to the other.
std::vector<Rung> RungsOf(const v1::Range& range, uint32_t count) {
  std::vector<Rung> rungs;
  const __uint128_t span = range.max() - range.min();
  for (uint32_t index = 0; index < count; ++index) {
    // With more levels than pars, each par gets the same share.
    const __uint128_t rise = count > span
                                 ? index * (span + 1) / count
                                 : (index * span + (count - 1) / 2) / std::max(count - 1, 1U);
    const auto par = static_cast<uint64_t>(range.min() + rise);
    if (rungs.empty() || rungs.back().par != par) rungs.push_back({par, 0});
    ++rungs.back().count;
  }
  return rungs;
}

// "level of 5 to 9 steps", and so on.
std::string DescribeWanted(const GenerateOptions& options) {
  const auto from = [](const v1::Range& range) {
    return range.min() == range.max() ? "" : absl::StrCat(range.min(), " to ");
  };
  std::string text = "level";
  if (options.steps) {
    absl::StrAppend(&text, " of ", from(*options.steps), Counted(options.steps->max(), "step"));
  }
  if (options.cost) {
    absl::StrAppend(&text, " that costs ", from(*options.cost), options.cost->max());
  }
  if (options.unique) absl::StrAppend(&text, " with one best solution");
  return text;
}

// Where every level was looked for, and how many there were.
std::string DescribeExhausted(const v1::Solver& solver, const v1::Format& format, uint64_t count) {
  const bool has_judge = format.name() != "lines";
  std::string where = has_judge ? "within the limits of " + format.name()
                                : "among the instances that " + solver.name() + " draws from";
  if (count > 0) {
    const bool is_symmetric = absl::c_linear_search(solver.abilities(), "symmetric");
    return absl::StrCat(where, "; there ", count == 1 ? "is" : "are", " only ", count,
                        is_symmetric ? ", up to symmetry" : "");
  }
  if (has_judge) return where;
  return where + "; a parameter that it does not vary can be set, as name=value";
}

// Says why, if there are too few levels.
ExitStatus ReportEnd(const v1::Solver& solver, const v1::Format& format,
                     const GenerateOptions& options, const v1::GenerateResult& result,
                     uint64_t count) {
  const std::string no_level = (count > 0 ? "no further " : "no ") + DescribeWanted(options);
  if (result.exhausted()) {
    Warn(no_level + " exists " + DescribeExhausted(solver, format, count));
    return ExitStatus::kNo;
  }
  if (result.limit() == v1::LIMIT_UNSPECIFIED) return ExitStatus::kDone;
  Warn(absl::StrCat(no_level, " was found before ", DescribeLimit(result.limit(), result.limits()),
                    "; one may yet exist"));
  return ExitStatus::kLimit;
}

// The options for each request. A rising pack has one for each par, and goes on past a par that has
// too few levels.
std::vector<GenerateOptions> StagesOf(const GenerateOptions& options) {
  if (!options.rising) return {options};
  std::vector<GenerateOptions> stages;
  const v1::Range& whole = options.cost ? *options.cost : options.steps.value();
  for (const Rung rung : RungsOf(whole, options.count.value_or(1))) {
    GenerateOptions& stage = stages.emplace_back(options);
    v1::Range& range = stage.cost ? *stage.cost : stage.steps.value();
    range.set_min(rung.par);
    range.set_max(rung.par);
    stage.count = rung.count;
  }
  return stages;
}

CommandResult PrintLevels(Connection& connection, const v1::Solver& solver,
                          const v1::Format& format, v1::GenerateRequest request,
                          const GenerateOptions& options, LevelPrinter& printer) {
  const std::vector<GenerateOptions> stages = StagesOf(options);
  std::vector<v1::GenerateRequest> requests;
  for (const GenerateOptions& stage : stages) {
    request.set_count(stage.count.value_or(1));
    SetFilters(stage, request);
    requests.push_back(request);
    // With one seed, the levels would be one instance at different distances from its goal.
    constexpr uint64_t kSeedStride = 0x9E37'79B9'7F4A'7C15;
    request.set_seed(request.seed() + kSeedStride);
  }
  ExitStatus worst = ExitStatus::kDone;
  const auto report = [&](size_t stage, const v1::GenerateResult& result, uint64_t count) {
    worst = Worse(worst, ReportEnd(solver, format, stages[stage], result, count));
  };
  RETURN_IF_ERROR(FetchLevels(connection, HasFeature(solver, "parts"), requests, printer, report));
  return worst;
}

}  // namespace

absl::StatusOr<v1::Range> ParseRange(const std::string& text) {
  const std::vector<absl::string_view> ends = absl::StrSplit(text, absl::MaxSplits('-', 1));
  uint64_t min = 0;
  uint64_t max = 0;
  if (!absl::SimpleAtoi(ends.front(), &min) || !absl::SimpleAtoi(ends.back(), &max) || min > max) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " is not a whole number, or a rising range such as 5-9"));
  }
  v1::Range range;
  range.set_min(min);
  range.set_max(max);
  return range;
}

CommandResult Generate(const Target& target, InstanceOptions instance,
                       const GenerateOptions& options) {
  if (options.rising && !options.steps && !options.cost) {
    return absl::InvalidArgumentError("--rising needs --steps or --cost");
  }
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, instance.solver));
  SetDefaultTimeout(instance.limits);
  const PictureOptions& pictures = options.pictures;
  RETURN_IF_ERROR(CheckSvgPath(pictures));
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(instance.solver));
  ASSIGN_OR_RETURN(const v1::Format format,
                   ChooseFormat(solver, options.format.empty() ? "lines" : options.format));
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::GenerateRequest>(solver, instance));
  request.set_include_picture(pictures.wanted());
  request.set_format(format.name());
  request.set_include_moves(instance.json && HasFeature(solver, "level-moves"));
  request.set_seed(ChooseSeed(options.seed));

  LevelPrinter printer(format, options.count.value_or(1), instance.json, pictures.show);
  ASSIGN_OR_RETURN(const ExitStatus status,
                   PrintLevels(connection, solver, format, request, options, printer));
  RETURN_IF_ERROR(printer.Finish());
  const uint64_t count = printer.count();
  if (count > 0 && pictures.wanted()) {
    const Storyboard storyboard = printer.SketchLevels();
    if (pictures.show && !instance.json) RETURN_IF_ERROR(Print("\n" + DrawInText(storyboard)));
    RETURN_IF_ERROR(SaveSvg(storyboard, instance, Counted(count, "level"), pictures));
  }
  if (format.max_cases() > 0 && count > format.max_cases()) {
    Warn(absl::StrCat("the judge's own files have at most ", Counted(format.max_cases(), "case")));
  }
  return status;
}

}  // namespace puzzled::client
