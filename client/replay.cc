// puzzle replay.

#include <optional>

#include "absl/strings/str_cat.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/replay_call.h"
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

}  // namespace

v1::ReplayStart ReplayOptions::Start(const Connection& connection) const {
  v1::ReplayStart start = MakeStart(connection, solver, format, limits);
  start.set_explain(explain);
  start.set_keep_going(keep_going);
  return start;
}

CommandResult Replay(const Target& target, const ReplayOptions& options) {
  const std::vector<std::string> paths =
      options.files.empty() ? std::vector<std::string>{"-"} : options.files;
  std::optional<InputFile> expected;
  if (!options.expect.empty()) {
    if (options.expect == "-" && std::count(paths.begin(), paths.end(), "-") > 0) {
      return absl::InvalidArgumentError("the cases and --expect cannot both be standard input");
    }
    ASSIGN_OR_RETURN(expected, InputFile::Open(options.expect));
    if (paths.size() > 1) expected->Spool();
  }
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  v1::ReplayStart start = options.Start(connection);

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
            [&](const v1::ReplayResponse& response) { ShowReplayProgress(response, file); }};
    ASSIGN_OR_RETURN(const ReplayEnd end, RunReplay(connection, job));
    status = Worse(status, end.status);
    if (end.error) Tell(DescribeError(*end.error, file));
    if (end.difference) Tell(DescribeDifference(*end.difference, file, *expected));
    if (end.difference || (end.error && (expected || !options.keep_going))) break;
    if (expected) start.mutable_compare()->set_words_to_skip(end.words_compared);
  }
  return status;
}

}  // namespace puzzled::client
