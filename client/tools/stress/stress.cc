// puzzle stress.

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/console.h"
#include "client/tools/judge_files.h"
#include "client/tools/save_file.h"
#include "client/tools/stress/campaign.h"

namespace puzzled::client {
namespace {

std::string Indented(absl::string_view title, absl::string_view text) {
  constexpr size_t kMaxLines = 12;
  constexpr size_t kMaxLineBytes = 200;
  std::string block = absl::StrCat(title, ":\n");
  size_t lines = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    if (++lines > kMaxLines) return block + "  ...\n";
    absl::StrAppend(&block, "  ", Printable(line, kMaxLineBytes), "\n");
  }
  return lines > 0 ? block : "";
}

std::string DescribeFault(const Trial& failure, Duration time_limit) {
  if (failure.difference) return ExplainDifference(*failure.difference);
  const Run& run = failure.run;
  if (run.end == Run::kCrashed) return absl::StrCat("crash: the program ", run.exit, "\n");
  if (run.end == Run::kTimedOut) {
    return absl::StrCat("time-out: the program ran for over ", FormatDuration(time_limit), "\n");
  }
  return absl::StrCat("runaway output: the program printed over ", FormatSize(run.output.size()),
                      "\n");
}

absl::StatusOr<std::string> Explain(Connection& connection, const StressOptions& options,
                                    v1::ReplayStart start, const Trial& failure) {
  const Run& run = failure.run;
  std::string text = DescribeFault(failure, options.timeout);
  text += Indented("input", failure.input);
  if (!failure.difference) {
    start.set_explain(true);
    ASSIGN_OR_RETURN(const std::string explained, AnswersTo(connection, start, failure.input));
    absl::StrAppend(&text, Indented("expected, with a shortest path", explained),
                    Indented("its output", run.output));
  }
  text += Indented("its standard error", run.errors);
  if (failure.cases.size() > 1) {
    text += "No case fails alone: is something left over from an earlier case?\n";
  }
  if (failure.may_shrink_further) {
    text += "Shrinking ran out of time, so a smaller case may fail too.\n";
  }
  return text;
}

// Under the first name that is free. Returns it, without the extension.
absl::StatusOr<std::string> Save(const StressOptions& options, const Trial& trial) {
  for (int number = 1;; ++number) {
    const std::string stem = std::filesystem::path(options.folder) /
                             absl::StrCat(options.cases.solver, "-failure-", number);
    std::error_code shows_in_save;
    if (std::filesystem::exists(stem + ".in", shows_in_save) ||
        std::filesystem::exists(stem + ".ans", shows_in_save)) {
      continue;
    }
    RETURN_IF_ERROR(SaveFile(stem + ".in", trial.input, /*overwrite=*/false));
    RETURN_IF_ERROR(SaveFile(stem + ".ans", trial.answers, /*overwrite=*/false));
    return Printable(stem);
  }
}

}  // namespace

CommandResult Stress(const Target& target, const StressOptions& options) {
  if (options.command.empty()) {
    return absl::InvalidArgumentError(
        "name the program after --, as in: puzzle stress SOLVER -- ./a.out");
  }
  static auto* const kContestant = new Contestant();
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.cases.solver));
  kContestant->BeginRuns(options.command);
  ASSIGN_OR_RETURN(const CaseSetup setup, CaseSetup::Create(connection, options.cases));
  const uint64_t seed = ChooseSeed(options.seed);
  Tester tester(connection, *kContestant, setup, options.timeout);
  ASSIGN_OR_RETURN(const CampaignEnd end, RunCampaign(tester, seed, options.count));
  if (!end.failure) {
    RETURN_IF_ERROR(Print(absl::StrCat("passed ", end.summary, " (seed ", seed, ")\n")));
    return ExitStatus::kDone;
  }
  ASSIGN_OR_RETURN(const std::string explanation,
                   Explain(connection, options, setup.start, *end.failure));
  RETURN_IF_ERROR(Print(absl::StrCat(explanation, "seed: ", seed, "\n")));
  ASSIGN_OR_RETURN(const std::string stem, Save(options, *end.failure));
  RETURN_IF_ERROR(Print(absl::StrCat("saved as ", stem, ".in and ", stem, ".ans\n")));
  return ExitStatus::kNo;
}

}  // namespace puzzled::client
