// puzzle judge: by itself, or as the checker of a contest system.

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "client/tools/judge_files.h"
#include "client/tools/save_file.h"
#include "client/tools/tools.h"

namespace puzzled::client {
namespace {

constexpr auto kIcpcRight = ExitStatus{42};
constexpr auto kIcpcWrong = ExitStatus{43};
constexpr auto kTestlibMalformed = ExitStatus{2};

struct Comparison {
  std::string Text() const {
    return difference ? ExplainDifference(*difference)
                      : absl::StrCat("accepted: ", Counted(cases, "case"), "\n");
  }

  std::optional<v1::Difference> difference;
  uint64_t cases;
};

// An error is never the fault of whoever wrote `output`. The jury's answers may be null.
absl::StatusOr<Comparison> Check(const Target& target, const JudgeOptions& options,
                                 InputFile& output, InputFile* jury) {
  ASSIGN_OR_RETURN(InputFile input, InputFile::Open(options.operands[0]));
  if (jury != nullptr) input.Spool();
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  const auto compare = [&](InputFile& answers) -> absl::StatusOr<Comparison> {
    const v1::ReplayStart start =
        MakeStart(connection, options.solver, options.format, options.limits);
    ASSIGN_OR_RETURN(const ReplayEnd end, RunReplay(connection, {start, input, &answers}));
    if (!end.error) return Comparison{end.difference, end.cases};
    const std::string message = DescribeError(*end.error, input);
    return end.status == ExitStatus::kLimit ? absl::ResourceExhaustedError(message)
                                            : absl::InvalidArgumentError(message);
  };
  if (jury != nullptr) {
    ASSIGN_OR_RETURN(const Comparison comparison, compare(*jury));
    if (comparison.difference) {
      return absl::InvalidArgumentError("the jury's answer is wrong: " +
                                        DescribeDifference(*comparison.difference, input, *jury));
    }
  }
  return compare(output);
}

absl::Status Usage(const char* operands) {
  return absl::InvalidArgumentError(
      absl::StrCat("the operands are ", operands, " (see puzzle judge --help)"));
}

// Operands after the third are a problem's own validator flags.
CommandResult JudgeForIcpc(const Target& target, const JudgeOptions& options) {
  if (options.operands.size() < 3) return Usage("INPUT ANSWER FEEDBACK_DIR/ < OUTPUT");
  const std::filesystem::path feedback = options.operands[2];
  const auto comparison = [&]() -> absl::StatusOr<Comparison> {
    ASSIGN_OR_RETURN(InputFile output, InputFile::Open("-"));
    ASSIGN_OR_RETURN(InputFile jury, InputFile::Open(options.operands[1]));
    // A package whose validator needs no answers has empty ones.
    std::string start;
    jury.Spool();
    RETURN_IF_ERROR(jury.Read(start));
    return Check(target, options, output, start.empty() ? nullptr : &jury);
  }();
  if (!comparison.ok()) {
    SaveFile(feedback / "judgeerror.txt", absl::StrCat(comparison.status().message(), "\n"),
             /*overwrite=*/true)
        .IgnoreError();
    return comparison.status();
  }
  RETURN_IF_ERROR(SaveFile(feedback / "judgemessage.txt", comparison->Text(), /*overwrite=*/true));
  return comparison->difference ? kIcpcWrong : kIcpcRight;
}

CommandResult JudgeForTestlib(const Target& target, const JudgeOptions& options) {
  if (options.operands.size() < 3 || options.operands.size() > 4)
    return Usage("INPUT OUTPUT ANSWER [REPORT]");
  ASSIGN_OR_RETURN(InputFile output, InputFile::Open(options.operands[1]));
  ASSIGN_OR_RETURN(InputFile jury, InputFile::Open(options.operands[2]));
  ASSIGN_OR_RETURN(const Comparison comparison, Check(target, options, output, &jury));
  WriteAll(STDERR_FILENO, comparison.Text());
  if (options.operands.size() == 4)
    RETURN_IF_ERROR(SaveFile(options.operands[3], comparison.Text(), /*overwrite=*/true));
  if (!comparison.difference) return ExitStatus::kDone;
  return comparison.difference->malformed() ? kTestlibMalformed : ExitStatus::kNo;
}

}  // namespace

CommandResult Judge(const Target& target, const JudgeOptions& options) {
  if (options.checker == "icpc") return JudgeForIcpc(target, options);
  if (options.checker == "testlib") return JudgeForTestlib(target, options);
  if (options.operands.size() != 2) return Usage("INPUT OUTPUT");
  if (options.operands[0] == "-" && options.operands[1] == "-")
    return Usage("INPUT OUTPUT, and only one can be standard input");
  ASSIGN_OR_RETURN(InputFile output, InputFile::Open(options.operands[1]));
  ASSIGN_OR_RETURN(const Comparison comparison, Check(target, options, output, nullptr));
  RETURN_IF_ERROR(Print(comparison.Text()));
  return comparison.difference ? ExitStatus::kNo : ExitStatus::kDone;
}

}  // namespace puzzled::client
