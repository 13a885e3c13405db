// puzzle replay.

#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <optional>

#include "absl/strings/str_cat.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/expected_output.h"
#include "client/input_file.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

// Sends the start at once, and then the file as it arrives, so that a typed case gets its answer.
class FileSource : public RequestSource<v1::ReplayRequest> {
 public:
  FileSource(const InputFile& file, const v1::ReplayStart& start) : file_(file), start_(&start) {}

  uint64_t bytes_read() const { return bytes_read_; }

  absl::StatusOr<bool> Next(v1::ReplayRequest& request) override {
    constexpr size_t kBlockSize = size_t{256} << 10;
    if (start_ != nullptr) {
      *request.mutable_start() = *std::exchange(start_, nullptr);
      return true;
    }
    request.clear_start();
    std::array<pollfd, 2> ready = {{{file_.descriptor.get(), POLLIN, 0}, {stop_.get(), POLLIN, 0}}};
    while (poll(ready.data(), ready.size(), -1) < 0) {
      if (errno != EINTR) return file_.Error();
    }
    if (ready[1].revents != 0) return false;
    if (!ReadBlock(file_.descriptor.get(), kBlockSize, *request.mutable_input()))
      return file_.Error();
    bytes_read_ += request.input().size();
    return !request.input().empty();
  }

  void Interrupt() override { eventfd_write(stop_.get(), 1); }

 private:
  const InputFile& file_;
  const v1::ReplayStart* start_;  // Null once it is sent.
  FileDescriptor stop_{eventfd(0, EFD_CLOEXEC)};
  uint64_t bytes_read_ = 0;
};

class FileReplay {
 public:
  // `expected` may be null.
  FileReplay(const InputFile& file, ExpectedOutput* expected) : file_(file), expected_(expected) {}

  Ending Run(Connection& connection, const v1::ReplayStart& start) {
    FileSource source(file_, start);
    const absl::Status status = connection.Replay(
        source, [this](const v1::ReplayResponse& response) { return OnResponse(response); });
    if (fault_) {
      Tell(fault_->message);
      return fault_->exit_status;
    }
    RETURN_IF_ERROR(status);
    if (!result_.complete() || result_.input_bytes() != source.bytes_read() ||
        result_.output_bytes() != bytes_printed_) {
      return absl::DataLossError(
          absl::StrCat(file_.name, ": the replay was cut short: the solver got ",
                       result_.input_bytes(), " of ", source.bytes_read(), " bytes"));
    }
    return ExitStatus::kDone;
  }

 private:
  // What is wrong with one case.
  struct Fault {
    ExitStatus exit_status;
    std::string message;
  };

  absl::Status OnResponse(const v1::ReplayResponse& response) {
    absl::string_view output = response.output();
    if (expected_ != nullptr) {
      ASSIGN_OR_RETURN(const size_t checked, Check(response));
      output = output.substr(0, checked);
    }
    RETURN_IF_ERROR(Print(output));
    if (fault_) return absl::CancelledError();
    bytes_printed_ += output.size();

    if (response.has_error()) {
      const v1::CaseError& error = response.error();
      const bool limit = error.limit() != v1::LIMIT_UNSPECIFIED;
      SetFault(limit ? ExitStatus::kLimit : ExitStatus::kBadInput, error.line(), error.message());
    } else if (response.has_result()) {
      result_ = response.result();
    } else if (response.has_progress()) {
      ShowProgress(
          absl::StrCat("line ", response.line(), ", ", DescribeProgress(response.progress())));
    } else if (!output_on_terminal_ && !typed_) {
      ShowProgress(absl::StrCat(Counted(response.cases(), "case"), " of ", file_.name));
    }
    return absl::OkStatus();
  }

  // Returns how much of the output to print: all, or up to the end of the first answer that
  // differs.
  absl::StatusOr<size_t> Check(const v1::ReplayResponse& response) {
    const std::string& output = response.output();
    size_t begin = 0;
    for (const v1::CaseMark& mark : response.marks()) {
      answer_.append(output, begin, mark.output_end() - begin);
      begin = mark.output_end();
      ++cases_checked_;
      ASSIGN_OR_RETURN(const ExpectedOutput::Difference difference, expected_->Compare(answer_));
      answer_.clear();
      if (!difference) continue;
      SetFault(ExitStatus::kNo, mark.line(),
               absl::StrCat("case ", cases_checked_, " differs: ", *difference));
      return begin;
    }
    answer_.append(output, begin);
    return output.size();
  }

  void SetFault(ExitStatus exit_status, uint64_t line, absl::string_view message) {
    fault_ = {exit_status, absl::StrCat(file_.name, ":", line, ": ", message)};
  }

  const InputFile& file_;
  ExpectedOutput* expected_;
  // Answers that scroll by, or that follow typing, are progress enough.
  const bool output_on_terminal_ = isatty(STDOUT_FILENO) != 0;
  const bool typed_ = isatty(file_.descriptor.get()) != 0;
  std::string answer_;  // What has come of the answer being checked.
  uint64_t cases_checked_ = 0;
  uint64_t bytes_printed_ = 0;
  v1::ReplayResult result_;
  std::optional<Fault> fault_;
};

}  // namespace

Ending Replay(const Target& target, const ReplayOptions& options) {
  std::optional<ExpectedOutput> expected;
  if (!options.expect.empty()) {
    ASSIGN_OR_RETURN(InputFile file, InputFile::Open(options.expect));
    expected.emplace(std::move(file));
  }
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  v1::ReplayStart start;
  start.set_solver(Printable(options.solver));
  start.set_format(Printable(options.format));
  *start.mutable_limits() = connection.WithDefaults(options.limits);
  start.set_mark_cases(expected.has_value());

  for (const std::string& path :
       options.files.empty() ? std::vector<std::string>{"-"} : options.files) {
    ASSIGN_OR_RETURN(const InputFile file, InputFile::Open(path));
    if (isatty(file.descriptor.get()) != 0) Tell("Type the cases, and Ctrl-D after the last.");
    const Ending ending = FileReplay(file, expected ? &*expected : nullptr).Run(connection, start);
    if (!ending.ok() || *ending != ExitStatus::kDone) return ending;
  }
  if (!expected) return ExitStatus::kDone;
  ASSIGN_OR_RETURN(const ExpectedOutput::Difference extra, expected->Finish());
  if (!extra) return ExitStatus::kDone;
  Tell("puzzle: the cases have ended, but " + *extra);
  return ExitStatus::kNo;
}

}  // namespace puzzled::client
