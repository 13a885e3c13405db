#include "client/replay_call.h"

#include <sys/eventfd.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/console.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

// Sends the start at once, and then the files as they arrive, so that a typed case gets its answer.
class FileSource : public RequestSource<v1::ReplayRequest> {
 public:
  FileSource(const ReplayJob& job, const std::optional<v1::Resumption>& resumption,
             bool starts_small)
      : job_(job), resumption_(resumption), starts_small_(starts_small), answers_(job.answers) {}

  uint64_t input_bytes() const { return input_bytes_; }

  absl::StatusOr<bool> Next(v1::ReplayRequest& request) override {
    if (!started_) {
      started_ = true;
      *request.mutable_start() = job_.start;
      if (resumption_) *request.mutable_start()->mutable_resume() = *resumption_;
      if (answers_ != nullptr) request.mutable_start()->mutable_compare();
      return true;
    }
    request.clear_start();
    if (answers_ != nullptr) {
      RETURN_IF_ERROR(answers_->Read(*request.mutable_answers(), stop_.get()));
      if (!request.answers().empty()) return true;
      answers_ = nullptr;
    }
    RETURN_IF_ERROR(job_.input.Read(*request.mutable_input(), stop_.get(), NextBlockSize()));
    input_bytes_ += request.input().size();
    return !request.input().empty();
  }

  void Interrupt() override { eventfd_write(stop_.get(), 1); }

 private:
  // A plugin reports after each block, so small ones at first show sooner how slow the cases are.
  size_t NextBlockSize() const {
    constexpr size_t kFirstBlock = 512;
    if (!starts_small_) return InputFile::kBlockSize;
    return std::clamp<size_t>(input_bytes_, kFirstBlock, InputFile::kBlockSize);
  }

  const ReplayJob& job_;
  const std::optional<v1::Resumption>& resumption_;
  const bool starts_small_;
  InputFile* answers_;  // Null once they are sent.
  bool started_ = false;
  FileDescriptor stop_{eventfd(0, EFD_CLOEXEC)};
  uint64_t input_bytes_ = 0;
};

ExitStatus StatusOf(const v1::CaseError& error) {
  if (error.answered()) return ExitStatus::kDone;
  if (error.limit() != v1::LIMIT_UNSPECIFIED) return ExitStatus::kLimit;
  return error.fatal() ? ExitStatus::kFailed : ExitStatus::kBadInput;
}

// Every attempt sends the file from its top. If a replica fails, the next repeats its answers, and
// those that have been passed on are skipped. If a worker is lost, the next resumes after them.
class ReplayCall {
 public:
  ReplayCall(Connection& connection, const ReplayJob& job) : connection_(connection), job_(job) {
    end_.build = job.build;
  }

  absl::StatusOr<ReplayEnd> Run() {
    job_.input.Spool();
    if (job_.answers != nullptr) job_.answers->Spool();
    RETURN_IF_ERROR(connection_.Retry([this] { return Attempt(); }));
    while (PlanResumption()) {
      const v1::CaseError lost = *std::exchange(end_.error, std::nullopt);
      const absl::Status status = connection_.Retry([this] { return Attempt(); });
      if (absl::IsUnimplemented(status)) {  // The plugin cannot resume.
        end_.error = lost;
        break;
      }
      RETURN_IF_ERROR(status);
    }
    if (end_.error) end_.status = Worse(end_.status, StatusOf(*end_.error));
    return std::move(end_);
  }

 private:
  struct Tally {
    bool any_answer() const { return bytes > 0 || results > 0; }

    uint64_t bytes = 0, skipped = 0, results = 0, notes = 0;
  };

  // Whether this attempt is still repeating answers that have been passed on.
  bool IsCatchingUp() const {
    return received_.bytes < passed_.bytes || received_.results < passed_.results;
  }

  bool Rewind() {
    return job_.input.Rewind() && (job_.answers == nullptr || job_.answers->Rewind());
  }

  // After a lost worker, the first resumption finds the case at fault, and the next goes past it.
  // False if none is called for, or it would get no further than the last.
  bool PlanResumption() {
    if (!end_.error || !end_.error->fatal() || !position_) return false;
    const bool has_moved = !resumption_ || resumption_->position().cases() != position_->cases();
    if (!has_moved && resumption_->has_failed()) {  // Merely reading that case is fatal.
      end_.error = resumption_->failed();
      return false;
    }
    const bool is_limit = end_.error->limit() != v1::LIMIT_UNSPECIFIED;
    const bool goes_on = job_.start.keep_going() || (job_.start.best_effort() && is_limit);
    const bool would_help = knows_line_ ? goes_on : has_moved;
    if (!would_help || !Rewind()) return false;
    *resumption_.emplace().mutable_position() = *position_;
    if (knows_line_) *resumption_->mutable_failed() = *end_.error;
    resumed_after_ = passed_;
    resumed_after_.notes = 0;  // They come from reading, which starts again.
    repeatable_ = true;
    return true;
  }

  void NotePluginFailure(const absl::Status& failure) {
    const std::string place = absl::StrCat(" (on line ", line_, ")");
    v1::CaseError& error = end_.error.emplace();
    error.set_line(line_);
    error.set_message(std::string(absl::StripSuffix(failure.message(), place)));
    error.set_fatal(true);
  }

  absl::Status Attempt() {
    if (!Rewind()) {
      return absl::DataLossError(absl::StrCat(job_.input.name(),
                                              ": it has to be sent again, but what came through "
                                              "the pipe could not be kept in $TMPDIR"));
    }
    received_ = resumed_after_;
    position_ = resumption_.value_or(v1::Resumption()).position();
    knows_line_ = false;
    FileSource source(job_, resumption_, job_.breaks_off && connection_.replicas() > 1);
    std::optional<v1::ReplayResult> result;
    const auto take = [&](const v1::ReplayResponse& response) {
      if (response.has_result()) result = response.result();
      return OnResponse(response);
    };
    const absl::Status status = connection_.Replay(source, take, job_.stop);
    if (absl::IsInternal(status) && !end_.error) NotePluginFailure(status);
    if (end_.error || end_.broken_off_at) return absl::OkStatus();
    RETURN_IF_ERROR(status);
    if (result && result->has_difference()) {
      end_.difference = result->difference();
      end_.status = Worse(end_.status, ExitStatus::kNo);
    } else if (!result || !IsWhole(*result, source)) {
      return absl::DataLossError(
          absl::StrCat(job_.input.name(), ": the replay was cut short: the solver got ",
                       result ? result->input_bytes() : 0, " of ", source.input_bytes(), " bytes"));
    }
    end_.result = *result;
    return absl::OkStatus();
  }

  bool IsWhole(const v1::ReplayResult& result, const FileSource& source) const {
    if (result.output_bytes() != passed_.bytes - resumed_after_.bytes) return false;
    if (result.complete()) return result.input_bytes() == source.input_bytes();
    const v1::ReplayStart& start = job_.start;
    return start.case_count() > 0 && end_.cases == start.first_case() + start.case_count();
  }

  absl::Status OnResponse(const v1::ReplayResponse& response) {
    if (!response.build().empty()) RETURN_IF_ERROR(CheckSameAnswers(response.build()));
    end_.threads = std::max(end_.threads, response.threads());
    TellNotes(response);
    absl::string_view output = response.output();
    output.remove_prefix(std::min<uint64_t>(passed_.bytes - received_.bytes, output.size()));
    for (const v1::CaseError& error : response.skipped()) {
      // Another replica may be quick enough for a case that reached a limit here, or the reverse.
      repeatable_ &= error.limit() == v1::LIMIT_UNSPECIFIED;
      if (IsCatchingUp()) RETURN_IF_ERROR(CheckSameAnswers(end_.build));
      if (++received_.skipped <= passed_.skipped) continue;
      ++passed_.skipped;
      end_.status = Worse(end_.status, StatusOf(error));
      if (job_.on_skipped) job_.on_skipped(error);
    }
    received_.bytes += response.output().size();
    passed_.bytes += output.size();
    if (job_.on_output) RETURN_IF_ERROR(job_.on_output(output));
    RETURN_IF_ERROR(PassOnResults(response));

    if (!response.error().fatal()) NotePosition(response);
    if (response.has_error()) {
      end_.error = response.error();
    } else if (job_.on_progress && !response.has_result()) {
      job_.on_progress(response);
    }
    return BreaksOffAt(response) ? absl::CancelledError() : absl::OkStatus();
  }

  bool BreaksOffAt(const v1::ReplayResponse& response) {
    const bool is_in_stride = !response.has_error() && !response.has_result() && !resumption_;
    if (is_in_stride && position_ && job_.breaks_off && job_.breaks_off(position_->cases())) {
      end_.broken_off_at = position_;
    }
    return end_.broken_off_at.has_value();
  }

  void NotePosition(const v1::ReplayResponse& response) {
    end_.cases = response.cases();
    line_ = response.line();
    knows_line_ = response.one_by_one();
    position_.reset();
    // While a replica catches up, its position lies before answers that have been passed on.
    if (response.has_position() && !IsCatchingUp()) position_ = response.position();
  }

  void TellNotes(const v1::ReplayResponse& response) {
    for (const v1::Note& note : response.notes()) {
      ++received_.notes;
      if (received_.notes <= passed_.notes) continue;
      ++passed_.notes;
      if (job_.on_note) {
        job_.on_note(note);
      } else {
        TellNote(note, job_.input);
      }
    }
  }

  absl::Status PassOnResults(const v1::ReplayResponse& response) {
    std::vector<const v1::CaseResult*> fresh;
    for (const v1::CaseResult& result : response.results()) {
      ++received_.results;
      if (received_.results > passed_.results) fresh.push_back(&result);
    }
    passed_.results += fresh.size();
    return job_.on_results ? job_.on_results(fresh) : absl::OkStatus();
  }

  absl::Status CheckSameAnswers(const std::string& build) {
    const bool is_first = !passed_.any_answer() && job_.build.empty();
    if (is_first) end_.build = build;
    if (is_first || (build == end_.build && repeatable_)) return absl::OkStatus();
    return absl::DataLossError(
        absl::StrCat(job_.input.name(), ": the replay broke off, and cannot go on elsewhere: ",
                     repeatable_ ? "the next daemon has another build of the plugin"
                                 : "a case reached a limit, so the answers may differ"));
  }

  Connection& connection_;
  const ReplayJob& job_;
  ReplayEnd end_;
  Tally received_;  // In this attempt.
  Tally passed_;    // To the job, in all of them.
  Tally resumed_after_;
  std::optional<v1::Resumption> resumption_;
  // These three are from the plugin's last response.
  std::optional<v1::ReplayPosition> position_;
  uint64_t line_ = 1;
  bool knows_line_ = false;
  bool repeatable_ = true;
};

}  // namespace

absl::StatusOr<ReplayEnd> RunReplay(Connection& connection, const ReplayJob& job) {
  return ReplayCall(connection, job).Run();
}

void TellNote(const v1::Note& note, const InputFile& input) {
  Tell(absl::StrCat(input.name(), ":", note.line(), ": ", note.message()));
}

std::string DescribeError(const v1::CaseError& error, const InputFile& input) {
  return absl::StrCat(input.name(), ":", error.line(), ": ",
                      error.answered() ? "the answer is not proved to be the best: " : "",
                      error.message());
}

absl::Status ErrorOf(const ReplayEnd& end, const InputFile& input) {
  const std::string message = DescribeError(*end.error, input);
  if (end.status == ExitStatus::kLimit) return absl::ResourceExhaustedError(message);
  if (end.status == ExitStatus::kFailed) return absl::InternalError(message);
  return absl::InvalidArgumentError(message);
}

std::string DescribeDifference(const v1::Difference& difference, const InputFile& input,
                               const InputFile& answers) {
  const std::string place = absl::StrCat(answers.name(), ":", difference.actual_line());
  if (difference.case_number() == 0) {
    return absl::StrCat(input.name(), ": the cases have ended, but ", place, " goes on with ",
                        Quoted(difference.actual()));
  }
  return absl::StrCat(input.name(), ":", difference.line(), ": case ", difference.case_number(),
                      " differs: the answer is ", Quoted(difference.expected()), ", but ",
                      difference.actual().empty()
                          ? answers.name() + " has no more"
                          : absl::StrCat(place, " has ", Quoted(difference.actual())),
                      difference.reason().empty() ? "" : ": ", difference.reason());
}

}  // namespace puzzled::client
