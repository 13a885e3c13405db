#include "client/tools/judge_files.h"

#include <random>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {

uint64_t ChooseSeed(std::optional<uint64_t> given) {
  if (given) return *given;
  const uint64_t seed = std::random_device()();
  Tell(absl::StrCat("puzzle: the seed is ", seed));
  return seed;
}

absl::StatusOr<v1::Format> FindFormat(Connection& connection, const std::string& solver,
                                      const std::string& name) {
  ASSIGN_OR_RETURN(const v1::Solver description, connection.DescribeSolver(solver));
  std::vector<std::string> known;
  for (const v1::Format& format : description.formats()) {
    if (name.empty() || name == format.name()) return format;
    known.push_back(format.name());
  }
  if (known.empty()) return absl::UnimplementedError(solver + " has no formats");
  return absl::InvalidArgumentError(
      absl::StrCat(solver, " has no format ", Quoted(name), "; ", Suggestion(name, known)));
}

std::string JudgeFile(const v1::Format& format, std::span<const v1::Case> cases) {
  std::string file = format.counted() ? absl::StrCat(cases.size(), "\n") : "";
  for (const v1::Case& one : cases) file += one.text();
  return file + format.terminator();
}

absl::StatusOr<std::string> AnswersTo(Connection& connection, const v1::ReplayStart& start,
                                      const std::string& input) {
  ASSIGN_OR_RETURN(InputFile file, InputFile::FromBytes("generated cases", input));
  std::string answers;
  const auto keep = [&](absl::string_view output) {
    return absl::StrAppend(&answers, output), absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const ReplayEnd end,
                   RunReplay(connection, {.start = start, .input = file, .on_output = keep}));
  if (!end.error) return answers;
  const std::string message = DescribeError(*end.error, file);
  return end.status == ExitStatus::kLimit ? absl::ResourceExhaustedError(message)
                                          : absl::InternalError(message);
}

std::string ExplainDifference(const v1::Difference& difference) {
  std::vector<std::vector<std::string>> rows;
  if (difference.case_number() > 0) {
    rows.push_back({"case:", difference.case_text()});
    rows.push_back({"expected:", difference.expected()});
  }
  rows.push_back({"got:", difference.actual().empty()
                              ? "nothing"
                              : absl::StrCat(difference.actual(), "  (output line ",
                                             difference.actual_line(), ")")});
  if (!difference.reason().empty()) rows.push_back({"why:", difference.reason()});
  if (!difference.witness().empty()) rows.push_back({"shortest:", difference.witness()});
  return absl::StrCat(difference.malformed() ? "malformed output" : "wrong answer",
                      difference.case_number() == 0
                          ? " after the last case"
                          : absl::StrCat(" on case ", difference.case_number(), " (input line ",
                                         difference.line(), ")"),
                      "\n", Table(rows, "  "));
}

}  // namespace puzzled::client
