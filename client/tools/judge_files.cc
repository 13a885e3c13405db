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
  Warn(absl::StrCat("the seed is ", seed));
  return seed;
}

std::string Framed(const v1::Format& format, uint64_t count, absl::string_view cases) {
  return absl::StrCat(format.counted() ? absl::StrCat(count, "\n") : "", cases,
                      format.terminator());
}

std::string JudgeFile(const v1::Format& format, std::span<const v1::TestCase> cases) {
  std::string text;
  for (const v1::TestCase& one : cases) text += one.text();
  return Framed(format, cases.size(), text);
}

absl::StatusOr<std::string> AnswersTo(Connection& connection, const v1::ReplayStart& start,
                                      const std::string& input) {
  ASSIGN_OR_RETURN(InputFile file, InputFile::FromBytes("generated cases", input));
  std::string answers;
  const auto keep = [&](absl::string_view output) {
    absl::StrAppend(&answers, output);
    return absl::OkStatus();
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
  if (!difference.shortest_path().empty()) {
    rows.push_back({"shortest:", difference.shortest_path()});
  }
  return absl::StrCat(difference.malformed() ? "malformed output" : "wrong answer",
                      difference.case_number() == 0
                          ? " after the last case"
                          : absl::StrCat(" on case ", difference.case_number(), " (input line ",
                                         difference.line(), ")"),
                      "\n", Table(rows, "  "));
}

}  // namespace puzzled::client
