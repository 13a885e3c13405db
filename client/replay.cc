// puzzle replay.

#include <optional>

#include "absl/strings/str_cat.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/json.h"
#include "client/replay_call.h"
#include "client/spread_replay.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

void ShowReplayProgress(const v1::ReplayResponse& response, const InputFile& file) {
  if (response.has_progress()) {
    ShowProgress(
        absl::StrCat("line ", response.line(), ", ", DescribeProgress(response.progress())));
  } else if (isatty(STDOUT_FILENO) == 0 && !file.is_terminal()) {
    // Answers that scroll by, or that follow typing, are progress enough.
    ShowProgress(absl::StrCat(Counted(response.cases(), "case"), " of ", file.name()));
  }
}

Json ToJson(const v1::Solution& best) {
  Json json = {{"steps", best.steps()}};
  if (best.has_cost()) json["cost"] = best.cost();
  if (best.truncated()) {
    json["path_omitted"] = true;
    return json;
  }
  Json& moves = json["moves"] = Json::array();
  for (int step = 1; step < best.path_size(); ++step) moves.push_back(best.path(step).move());
  return json;
}

Json ToJson(const v1::CaseResult& result) {
  const bool is_bad = result.outcome() == v1::OUTCOME_UNSPECIFIED;
  Json json = {{"line", result.line()}};
  if (!result.title().empty()) json["title"] = result.title();
  json["outcome"] = EnumWord(v1::Outcome_Name(result.outcome()));
  if (is_bad) json["outcome"] = result.error().fatal() ? "failed" : "bad";
  if (result.has_steps()) json["steps"] = result.steps();
  if (result.has_cost()) json["cost"] = result.cost();
  if (result.path_omitted()) {
    json["path_omitted"] = true;
  } else if (result.has_steps()) {
    json["moves"] = std::vector<std::string>(result.moves().begin(), result.moves().end());
  }
  if (result.outcome() == v1::OUTCOME_LIMIT) {
    json["limit"] = LimitName(result.error().limit());
    json["lower_bound"] = result.lower_bound();
  }
  if (result.has_best()) json["best"] = ToJson(result.best());
  if (is_bad) json["error"] = result.error().message();
  return json;
}

absl::Status PrintResults(std::span<const v1::CaseResult* const> results) {
  std::string lines;
  for (const v1::CaseResult* result : results) {
    absl::StrAppend(&lines, JsonText(ToJson(*result)), "\n");
  }
  return Print(lines);
}

}  // namespace

absl::StatusOr<CaseSetup> ReplayOptions::SetUp(Connection& connection) const {
  CaseOptions timed = cases;
  if (best_effort) SetDefaultTimeout(timed.limits);
  ASSIGN_OR_RETURN(CaseSetup setup, CaseSetup::Create(connection, timed));
  setup.start.set_best_effort(best_effort);
  setup.start.set_explain(explain);
  setup.start.set_keep_going(keep_going);
  setup.start.set_results(json);
  return setup;
}

CommandResult Replay(const Target& target, const ReplayOptions& options) {
  const std::vector<std::string> paths =
      options.files.empty() ? std::vector<std::string>{"-"} : options.files;
  const bool reads_cases = std::count(paths.begin(), paths.end(), "-") > 0;
  if (reads_cases || options.expect == "-") {
    RETURN_IF_ERROR(options.cases.held.CheckStandardInputIsFree());
  }
  std::optional<InputFile> expected;
  if (!options.expect.empty()) {
    if (options.expect == "-" && reads_cases) {
      return absl::InvalidArgumentError("the cases and --expect cannot both be standard input");
    }
    ASSIGN_OR_RETURN(expected, InputFile::Open(options.expect));
    if (paths.size() > 1) expected->Spool();
  }
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.cases.solver));
  ASSIGN_OR_RETURN(CaseSetup setup, options.SetUp(connection));
  v1::ReplayStart& start = setup.start;

  ExitStatus status = ExitStatus::kDone;
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path));
    if (file.is_terminal()) Tell("Type the cases, and Ctrl-D after the last.");
    if (expected) start.mutable_compare()->set_more_follows(&path != &paths.back());
    const ReplayJob job = {
        .start = start,
        .input = file,
        .answers = expected ? &*expected : nullptr,
        .on_output = Print,
        .on_skipped = [&](const v1::CaseError& error) { Tell(DescribeError(error, file)); },
        .on_progress =
            [&](const v1::ReplayResponse& response) { ShowReplayProgress(response, file); },
        .on_results = PrintResults};
    ASSIGN_OR_RETURN(const ReplayEnd end, RunReplayOnReplicas(connection, setup.solver, job));
    status = Worse(status, end.status);
    if (end.error) Tell(DescribeError(*end.error, file));
    if (end.difference) Tell(DescribeDifference(*end.difference, file, *expected));
    if (end.difference || (end.error && (expected || !options.keep_going))) break;
    if (expected) start.mutable_compare()->set_words_to_skip(end.result.words_compared());
  }
  return status;
}

}  // namespace puzzled::client
