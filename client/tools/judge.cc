// puzzle judge: by itself, or as the checker of a contest system.

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/judge_files.h"
#include "client/tools/save_file.h"
#include "client/tools/testlib.h"
#include "client/tools/tools.h"
#include "common/transcoder.h"

namespace puzzled::client {
namespace {

constexpr auto kIcpcRight = ExitStatus{42};
constexpr auto kIcpcWrong = ExitStatus{43};

struct Judgement {
  std::string Text() const {
    return difference ? ExplainDifference(*difference)
                      : absl::StrCat("accepted: ", Counted(cases, "case"), "\n");
  }

  Json ToJson() const {
    if (!difference) return {{"verdict", "accepted"}, {"cases", cases}};
    Json json = {{"verdict", difference->malformed() ? "malformed" : "wrong"}, {"cases", cases}};
    if (difference->case_number() > 0) {
      json["case"] = difference->case_number();
      json["line"] = difference->line();
      json["input"] = difference->case_text();
      json["expected"] = difference->expected();
      json["shortest"] = difference->shortest_path();
    }
    json["actual"] = difference->actual();
    json["actual_line"] = difference->actual_line();
    json["reason"] = difference->reason();
    return json;
  }

  std::optional<v1::Difference> difference;
  uint64_t cases;
};

// An error is never the fault of whoever wrote `output`. The jury's answers may be null.
absl::StatusOr<Judgement> Check(Connection& connection, const CaseSetup& setup,
                                const std::string& input_path, InputFile& output, InputFile* jury) {
  ASSIGN_OR_RETURN(InputFile input, InputFile::Open(input_path));
  if (jury != nullptr) input.Spool();
  const auto compare = [&](const ReplayJob& job) -> absl::StatusOr<Judgement> {
    ASSIGN_OR_RETURN(const ReplayEnd end, RunReplay(connection, job));
    if (end.error) return ErrorOf(end, input);
    return Judgement{end.difference, end.cases};
  };
  if (jury != nullptr) {
    ASSIGN_OR_RETURN(const Judgement judgement,
                     compare({.start = setup.start,
                              .input = input,
                              .answers = jury,
                              .on_note = [](const v1::Note& /*note*/) {}}));
    if (judgement.difference) {
      return absl::InvalidArgumentError("the jury's answer is wrong: " +
                                        DescribeDifference(*judgement.difference, input, *jury));
    }
  }
  return compare({setup.StartForProgram(), input, &output});
}

absl::Status Usage(const char* operands) {
  return absl::InvalidArgumentError(
      absl::StrCat("the operands are ", operands, " (see puzzle judge --help)"));
}

// The encoding whose byte-order mark the file begins with, or nothing.
absl::StatusOr<std::string> PeekAtEncoding(InputFile& file) {
  std::string start;
  file.Spool();
  RETURN_IF_ERROR(file.Read(start));
  return std::string(absl::NullSafeStringView(Transcoder::MarkedEncoding(start)));
}

// The same characters in UTF-8, with no mark.
absl::StatusOr<InputFile> WithoutMark(InputFile& file) {
  constexpr size_t kMaxFileBytes = size_t{256} << 20;
  if (!file.Rewind()) return absl::DataLossError(file.name() + ": it cannot be read again");
  ASSIGN_OR_RETURN(const std::string bytes, file.ReadAll(kMaxFileBytes));
  Transcoder transcoder;
  std::string text(transcoder.Convert(bytes, /*at_end=*/true));
  absl::StrAppend(&text, transcoder.unread());  // For the comparison to find fault with.
  return InputFile::FromBytes(file.name(), absl::StripPrefix(text, "\uFEFF"));
}

// Operands after the third are a problem's own validator flags.
absl::StatusOr<Judgement> CheckForIcpc(const Target& target, const JudgeOptions& options) {
  ASSIGN_OR_RETURN(InputFile output, InputFile::Open("-"));
  ASSIGN_OR_RETURN(InputFile jury, InputFile::Open(options.operands[1]));
  // A package whose validator needs no answers has empty ones.
  std::string start;
  jury.Spool();
  RETURN_IF_ERROR(jury.Read(start));
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.cases.solver));
  ASSIGN_OR_RETURN(const CaseSetup setup, CaseSetup::Create(connection, options.cases));
  return Check(connection, setup, options.operands[0], output, start.empty() ? nullptr : &jury);
}

CommandResult JudgeForIcpc(const Target& target, const JudgeOptions& options) {
  if (options.operands.size() < 3) return Usage("INPUT ANSWER FEEDBACK_DIR/ < OUTPUT");
  const std::filesystem::path message =
      std::filesystem::path(options.operands[2]) / "judgemessage.txt";
  const std::filesystem::path error = std::filesystem::path(options.operands[2]) / "judgeerror.txt";
  std::error_code ignored;
  std::filesystem::remove(message, ignored);
  std::filesystem::remove(error, ignored);
  const absl::StatusOr<Judgement> judgement = CheckForIcpc(target, options);
  if (!judgement.ok()) {
    SaveFile(error, absl::StrCat(judgement.status().message(), "\n"), /*overwrite=*/true)
        .IgnoreError();
    return judgement.status();
  }
  RETURN_IF_ERROR(SaveFile(message, judgement->Text(), /*overwrite=*/true));
  return judgement->difference ? kIcpcWrong : kIcpcRight;
}

// The program was to write that file, so it is at fault, if the jury's answers are in order.
absl::StatusOr<Judgement> BlameMissingOutput(Connection& connection, const CaseSetup& setup,
                                             const std::string& input_path, InputFile& jury) {
  ASSIGN_OR_RETURN(InputFile nothing, InputFile::FromBytes("no output", ""));
  ASSIGN_OR_RETURN(Judgement judgement, Check(connection, setup, input_path, nothing, &jury));
  if (!judgement.difference) judgement.difference.emplace();
  judgement.difference->set_malformed(true);
  judgement.difference->set_reason("there is no output file");
  return judgement;
}

absl::StatusOr<Judgement> CheckForTestlib(const Target& target, const JudgeOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.cases.solver));
  ASSIGN_OR_RETURN(const CaseSetup setup, CaseSetup::Create(connection, options.cases));
  ASSIGN_OR_RETURN(InputFile jury, InputFile::Open(options.operands[2]));
  const std::string& output_path = options.operands[1];
  std::error_code ignored;
  if (output_path != "-" && !std::filesystem::exists(output_path, ignored)) {
    return BlameMissingOutput(connection, setup, options.operands[0], jury);
  }
  ASSIGN_OR_RETURN(InputFile output, InputFile::Open(output_path));
  // testlib passes over this mark, and no other.
  ASSIGN_OR_RETURN(const std::string encoding, PeekAtEncoding(output));
  if (encoding == "UTF-8") {
    ASSIGN_OR_RETURN(output, WithoutMark(output));
  }
  return Check(connection, setup, options.operands[0], output, &jury);
}

CommandResult JudgeForTestlib(const Target& target, const JudgeOptions& options) {
  if (options.operands.size() < 3 || options.operands.size() > 4) {
    return Usage("INPUT OUTPUT ANSWER [REPORT [-appes]]");
  }
  const auto report = [&](ExitStatus status, const std::string& text) {
    if (options.operands.size() == 3) return absl::OkStatus();
    return WriteTestlibReport(options.operands[3], options.xml_report, status, text);
  };
  // No old verdict may stay there, even if this process is killed.
  RETURN_IF_ERROR(report(kTestlibFailure, "failed: the check did not finish\n"));
  const absl::StatusOr<Judgement> judgement = CheckForTestlib(target, options);
  if (!judgement.ok()) {
    RETURN_IF_ERROR(report(
        kTestlibFailure, absl::StrCat("failed: ", Printable(judgement.status().message()), "\n")));
    return judgement.status();
  }
  ExitStatus status = ExitStatus::kDone;
  if (judgement->difference) {
    status = judgement->difference->malformed() ? kTestlibMalformed : ExitStatus::kNo;
  }
  WriteAll(STDERR_FILENO, judgement->Text());
  RETURN_IF_ERROR(report(status, judgement->Text()));
  return status;
}

}  // namespace

CommandResult Judge(const Target& target, const JudgeOptions& options) {
  const auto from_input = std::count(options.operands.begin(), options.operands.end(), "-") +
                          (options.checker == "icpc" ? 1 : 0);
  if (from_input > 0) RETURN_IF_ERROR(options.cases.held.CheckStandardInputIsFree());
  if (options.checker == "icpc") return JudgeForIcpc(target, options);
  if (options.checker == "testlib") return JudgeForTestlib(target, options);
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.cases.solver));
  ASSIGN_OR_RETURN(const CaseSetup setup, CaseSetup::Create(connection, options.cases));
  if (options.operands.size() != 2) return Usage("INPUT OUTPUT");
  if (from_input == 2) return Usage("INPUT OUTPUT, and only one can be standard input");

  ASSIGN_OR_RETURN(InputFile output, InputFile::Open(options.operands[1]));
  ASSIGN_OR_RETURN(const std::string encoding, PeekAtEncoding(output));
  if (!encoding.empty()) {
    ASSIGN_OR_RETURN(output, WithoutMark(output));
    Tell(absl::StrCat(
        output.name(), ": read as ", encoding,
        " with a byte-order mark, as a shell may save it; a program must not print that"));
  }
  ASSIGN_OR_RETURN(const Judgement judgement,
                   Check(connection, setup, options.operands[0], output, nullptr));
  RETURN_IF_ERROR(options.json ? PrintJson(judgement.ToJson()) : Print(judgement.Text()));
  return judgement.difference ? ExitStatus::kNo : ExitStatus::kDone;
}

}  // namespace puzzled::client
