#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/units.h"
#include "puzzled/methods/host.h"

namespace puzzled::internal {
namespace {

// One Replay: requests become the reader's blocks, and the transcript becomes responses.
class ReplayStream : public Budget::Listener {
 public:
  ReplayStream(Host& host, v1::ReplayRequest first)
      : host_(host),
        request_(std::move(first)),
        reader_([this] { return NextBlock(); }),
        transcript_(request_.start().mark_cases(), [this] { Send(); }) {}

  bool Cancelled() override { return host_.Cancelled(); }

  // Also gets out the answers before a slow case.
  void Pulse(const Budget& budget) override {
    if (transcript_.cases() == cases_sent_) *response_.mutable_progress() = ProgressOf(budget);
    Send();
  }

  absl::Status Run(const FormatInfo& format) {
    Budget budget(host_.limits(), this);
    const absl::Status status = format.replay(reader_, budget, transcript_);
    if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
    const uint64_t line = transcript_.line();
    if (!status.ok()) {
      if (absl::IsInvalidArgument(status)) SetError(status.message(), v1::LIMIT_UNSPECIFIED);
      Send();
      return {status.code(), absl::StrCat("line ", line, ": ", status.message())};
    }
    if (budget.stopped()) SetError(DescribeStop(budget), LimitOf(budget));
    response_.mutable_result()->set_complete(!budget.stopped());
    Send();
    return absl::OkStatus();
  }

 private:
  static std::string DescribeStop(const Budget& budget) {
    const Budget::Limits& limits = budget.limits();
    return absl::StrCat(budget.stop() == Budget::Stop::kTime
                            ? DescribeTimeLimit(limits.time.value_or(Duration()))
                            : DescribeMemoryLimit(limits.memory),
                        DescribeLowerBound(budget.lower_bound()));
  }

  std::optional<absl::string_view> NextBlock() {
    if (std::exchange(first_block_read_, true)) {
      // Whoever is typing wants these answers before the next case.
      if (transcript_.cases() > cases_sent_) Send();
      if (!host_.Read(request_)) return std::nullopt;
    }
    return request_.input();
  }

  void SetError(absl::string_view message, v1::Limit limit) {
    constexpr size_t kLongestMessage = 1024;
    v1::CaseError& error = *response_.mutable_error();
    error.set_line(transcript_.line());
    error.set_message(Printable(message, kLongestMessage));
    error.set_limit(limit);
  }

  // Sends the transcript, and with its last piece whatever else is in response_.
  void Send() {
    constexpr size_t kLargestPiece = 4 * Transcript::kBlockSize;
    const absl::string_view text = transcript_.output().text();
    auto mark = transcript_.marks().begin();
    for (size_t begin = 0, end = 0; begin == 0 || end < text.size(); begin += kLargestPiece) {
      end = std::min(begin + kLargestPiece, text.size());
      v1::ReplayResponse early;
      v1::ReplayResponse& piece = end == text.size() ? response_ : early;
      piece.mutable_output()->assign(text.data() + begin, end - begin);
      for (; mark != transcript_.marks().end() && mark->output_end <= end; ++mark) {
        v1::CaseMark& added = *piece.add_marks();
        added.set_line(mark->line);
        added.set_output_end(static_cast<uint32_t>(mark->output_end - begin));
      }
      if (end == text.size()) cases_sent_ = transcript_.cases();
      piece.set_cases(cases_sent_);
      piece.set_line(transcript_.line());
      host_.Write(piece, /*last=*/piece.has_result());
    }
    response_.Clear();
    transcript_.Clear();
  }

  Host& host_;
  v1::ReplayRequest request_;
  bool first_block_read_ = false;
  Reader reader_;
  Transcript transcript_;
  v1::ReplayResponse response_;
  uint64_t cases_sent_ = 0;
};

}  // namespace

absl::Status ReplayMethod(const Solver& solver, Host& host) {
  v1::ReplayRequest first;
  if (!host.Read(first)) return absl::CancelledError();
  const std::string name = first.start().format();
  for (const FormatInfo& format : solver.Info().formats) {
    if (name.empty() || name == format.name)
      return ReplayStream(host, std::move(first)).Run(format);
  }
  return Invalid("format: ", Quoted(name), " is unknown");
}

}  // namespace puzzled::internal
