#include "puzzled/internal/replay/replay.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/text_decoder.h"
#include "common/units.h"
#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/judge/comparer.h"
#include "puzzled/internal/methods/case_results.h"
#include "puzzled/internal/methods/methods.h"
#include "puzzled/internal/replay/listing.h"

namespace puzzled::internal {
namespace {

// How much of a file is kept, to try it in the other formats if it fails.
constexpr size_t kKeptInput = size_t{16} << 10;

std::string OnOneLine(absl::string_view text) {
  return Printable(absl::StrJoin(absl::StrSplit(text.substr(0, 4 * kMaxRemarkBytes),
                                                absl::ByAnyChar(" \t\n"), absl::SkipEmpty()),
                                 " "),
                   kMaxRemarkBytes);
}

void SetDifference(const Difference& difference, v1::Difference& message) {
  message.set_case_number(difference.case_number);
  message.set_line(difference.line);
  message.set_case_text(OnOneLine(difference.case_text));
  message.set_expected(OnOneLine(difference.expected));
  message.set_actual(OnOneLine(difference.actual));
  message.set_actual_line(difference.actual_line);
  message.set_reason(OnOneLine(difference.reason));
  message.set_malformed(difference.malformed);
  message.set_shortest_path(Printable(difference.shortest_path, 4 * kMaxRemarkBytes));
}

// One Replay: requests become the reader's blocks, and the transcript becomes responses.
class ReplayStream : public Budget::Listener {
 public:
  ReplayStream(const Held& held, const FormatInfo& format, Host& host, v1::ReplayRequest first)
      : held_(held),
        format_(format),
        host_(host),
        start_(first.start()),
        request_(std::move(first)) {}

  bool Cancelled() override { return host_.Cancelled(); }
  void BeginWork() override { host_.BeginWork(); }

  // Also gets out the answers before a slow case.
  void Pulse(const Budget& budget) override {
    if (transcript_.cases() == cases_sent_) *response_.mutable_progress() = ProgressOf(budget);
    Send();
  }

  absl::Status Run() {
    absl::Status status = AnswerCases();
    if (budget_.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
    if (answers_too_late_) return Invalid("answers: they must all come before the input");
    const uint64_t line = transcript_.line();
    if (!status.ok()) {
      std::string message(status.message());
      if (absl::IsInvalidArgument(status)) {
        message += OtherFormats();
        SetInputError(line, message, *response_.mutable_error());
      }
      // The plugin's own failure is known to be that of the case on this line.
      transcript_.Announce(line, /*one_by_one=*/absl::IsInternal(status));
      if (absl::IsInternal(status)) return status;
      return {status.code(), absl::StrCat("line ", line, ": ", message)};
    }
    if (budget_.stopped()) SetLimitError(line, budget_, *response_.mutable_error());
    const bool has_all_its_cases = transcript_.cases() == EndCase();
    result_.set_complete(!budget_.stopped() && !result_.has_difference() && !has_all_its_cases);
    if (start_.part()) {
      *result_.mutable_passing_time() = ToProto(first_case_time_ - start_time_);
      *result_.mutable_answering_time() = ToProto(Clock::now() - first_case_time_);
    }
    *response_.mutable_result() = result_;
    Send();
    return absl::OkStatus();
  }

 private:
  uint64_t EndCase() const {
    if (start_.case_count() == 0) return std::numeric_limits<uint64_t>::max();
    return start_.first_case() + start_.case_count();
  }

  absl::Status AnswerCases() {
    if (start_.results()) {
      reader_.WantTitles();
      CaseResults results(ClampBound(host_.context().max_path_steps()), start_.resume().failed(),
                          response_, transcript_, [this] { Send(); });
      return FeedTo(results);
    }
    Printer printer(format_, start_.explain(), transcript_);
    return start_.has_compare() ? CompareAnswers(printer) : FeedTo(printer);
  }

  absl::Status FeedTo(ResultSink& sink) {
    ReplayJob job = {format_, held_, reader_, sink, transcript_};
    job.keeps_going = start_.keep_going();
    job.makes_best_effort = start_.best_effort();
    job.on_skipped = [this](const Case& unanswered) {
      constexpr int kMaxHeld = 256;
      if (response_.skipped_size() == kMaxHeld) Send();
      SetSkipError(unanswered, budget_, start_.resume().failed(), *response_.add_skipped());
    };
    job.on_first_case = [this] { first_case_time_ = Clock::now(); };
    job.end_case = EndCase();
    if (start_.has_resume()) {
      const bool skips = (job.keeps_going || job.makes_best_effort) && start_.resume().has_failed();
      job.resumption = skips ? Resumption::kAfterFatalCase : Resumption::kOneByOne;
    }
    return Replay(job, budget_);
  }

  absl::Status CompareAnswers(Printer& printer) {
    Reservation memory(budget_);
    TextDecoder decoder;
    const std::string text = ReceiveAnswers(decoder, memory);
    if (budget_.stopped()) return absl::OkStatus();
    WordCursor answers(text);
    const v1::Comparison& comparison = start_.compare();
    for (uint64_t word = 0; word < comparison.words_to_skip() && !answers.Peek().empty(); ++word) {
      answers.Next();
    }
    answers.SkipTo(start_.resume().position().answers_offset());

    Comparer comparer(format_, held_.names(), answers, printer);
    answers_offset_ = [&] {
      return comparer.has_difference() ? std::nullopt : std::optional(answers.offset());
    };
    const absl::Cleanup keep_last = [this] {
      answers_offset_ = [last = answers_offset_()] { return last; };
    };
    RETURN_IF_ERROR(FeedTo(comparer));
    std::optional<Difference> difference;
    if (!budget_.stopped()) difference = comparer.Finish(comparison.more_follows(), budget_);
    // What follows the text that was kept may not fit in memory, or may be no text at all.
    const bool ended = answers.Peek().empty() && !budget_.stopped();
    if (ended && answers_cut_) {
      budget_.Halt(Budget::Stop::kMemory);
      difference.reset();
    } else if (ended && !decoder.fault().empty()) {
      if (!difference && !comparison.more_follows()) {
        difference = {.actual_line = answers.LineOfNextWord(), .malformed = true};
      }
      if (difference && difference->malformed) difference->reason = decoder.fault();
    }
    if (difference && comparison.exact_bytes()) NameStrayByte(*difference);
    if (difference) SetDifference(*difference, *result_.mutable_difference());
    result_.set_words_compared(answers.CountWordsRead());
    return absl::OkStatus();
  }

  // Leaves the first request with input in request_. Keeps what fits in half the memory: runaway
  // output goes wrong long before that, and is its writer's fault and not ours.
  std::string ReceiveAnswers(TextDecoder& decoder, Reservation& memory) {
    std::string text;
    do {
      budget_.BeginWork();
      const size_t before = text.size();
      // Pages that are never written cost nothing, and growing by steps would copy it all twice.
      constexpr uint64_t kMaxReserved = uint64_t{256} << 20;
      if (before > 1 << 20) text.reserve(std::min(budget_.limits().memory / 4, kMaxReserved));
      if (!answers_cut_ && start_.compare().exact_bytes()) {
        text += request_.answers();
      } else if (!answers_cut_) {
        decoder.Decode(request_.answers(), text);
      }
      request_.clear_answers();
      answers_cut_ |= 4 * text.size() > budget_.limits().memory;
      if (!memory.Grow(2 * (text.size() - before))) break;
    } while (request_.input().empty() && host_.Read(request_));
    if (!answers_cut_) decoder.Finish(text);
    return text;
  }

  std::string OtherFormats() const {
    const bool whole = kept_input_.size() < kKeptInput;
    if (!whole && transcript_.cases() > 0) return "";  // The fault may lie beyond what was kept.
    for (const FormatInfo& other : held_.solver().formats) {
      if (&other == &format_ || !ReadsAs(other, held_, kept_input_, whole)) continue;
      return absl::StrCat("; the file does read in the format ", other.name, ", so try --format ",
                          other.name);
    }
    return "";
  }

  std::optional<absl::string_view> NextBlock() {
    if (std::exchange(first_block_read_, true)) {
      // Whoever is typing wants these answers before the next case.
      if (transcript_.cases() > cases_sent_) Send();
      if (!host_.Read(request_)) return std::nullopt;
    }
    host_.BeginWork();
    budget_.set_threads(host_.threads());
    answers_too_late_ = !request_.answers().empty();
    if (answers_too_late_) return std::nullopt;
    kept_input_.append(request_.input(), 0, kKeptInput - kept_input_.size());
    return request_.input();
  }

  void SetPosition() {
    response_.set_one_by_one(transcript_.one_by_one());
    const std::optional<size_t> offset = answers_offset_();
    if (!offset) return;
    response_.mutable_position()->set_cases(transcript_.cases());
    response_.mutable_position()->set_answers_offset(*offset);
  }

  void SendPiece(absl::string_view output, v1::ReplayResponse& piece) {
    piece.mutable_output()->assign(output.data(), output.size());
    piece.set_cases(cases_sent_);
    piece.set_line(transcript_.line());
    host_.Write(piece, /*last=*/piece.has_result());
  }

  // Sends the transcript, and with its last piece whatever else is in response_.
  void Send() {
    constexpr size_t kMaxPieceBytes = 4 * Transcript::kBlockSize;
    for (const InputError& note : reader_.TakeNotes()) {
      v1::Note& added = *response_.add_notes();
      added.set_line(note.line);
      added.set_message(note.message);
    }
    absl::string_view text = transcript_.output().text();
    while (text.size() > kMaxPieceBytes) {
      v1::ReplayResponse early;
      SendPiece(text.substr(0, kMaxPieceBytes), early);
      text.remove_prefix(kMaxPieceBytes);
    }
    cases_sent_ = transcript_.cases();
    SetPosition();
    SendPiece(text, response_);
    response_.Clear();
    transcript_.output().Clear();
  }

  const Held& held_;
  const FormatInfo& format_;
  Host& host_;
  const v1::ReplayStart start_;
  v1::ReplayRequest request_;
  const Clock::time_point start_time_ = Clock::now();
  Clock::time_point first_case_time_ = start_time_;
  bool first_block_read_ = false;
  bool answers_too_late_ = false;
  bool answers_cut_ = false;
  std::string kept_input_;
  Budget budget_{host_.limits(), this};
  // How much of the answers has been checked. Nullopt after a difference, which must not be passed.
  std::function<std::optional<size_t>()> answers_offset_ = [] { return 0; };
  Reader reader_{[this] { return NextBlock(); }, format_.judge.keeps_tabs};
  Transcript transcript_{[this] { Send(); },
                         std::max(start_.first_case(), start_.resume().position().cases())};
  v1::ReplayResponse response_;
  v1::ReplayResult result_;
  uint64_t cases_sent_ = transcript_.cases();
};

}  // namespace

absl::Status ReplayMethod(const Solver& solver, Host& host) {
  v1::ReplayRequest first;
  if (!host.Read(first)) return absl::CancelledError();
  ASSIGN_OR_RETURN(const FormatInfo* format, FindFormat(solver, first.start().format()));
  ASSIGN_OR_RETURN(const Held held, Held::Create(solver, ArgumentsIn(first.start())));
  first.mutable_start()->clear_arguments();
  return ReplayStream(held, *format, host, std::move(first)).Run();
}

}  // namespace puzzled::internal
