#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/limit_text.h"
#include "common/status_macros.h"
#include "daemon/relay/features.h"
#include "daemon/relay/grant.h"
#include "daemon/relay/protocol.h"
#include "daemon/relay/relay.h"
#include "daemon/report/errors.h"

namespace puzzled::daemon {
namespace {

class ReplayProtocol final : public ProtocolFor<v1::ReplayResponse> {
 public:
  ReplayProtocol(const Route& route, const Write<v1::ReplayResponse>& write,
                 v1::ReplayRequest& request, const ReadReplay& read)
      : ProtocolFor(route, write), request_(request), read_(read) {
    CountRequest();
  }

  // A case takes at least a byte. It may be tried in a batch and again alone, have an answer
  // checked, and be searched for a path to show.
  uint64_t units_of_work() const override { return requests_ + 4 * input_bytes_; }
  bool streams_requests() const override { return true; }

  const char* Inspect() override {
    for (const v1::CaseError& error : response().skipped()) RecordFailure(error);
    line_ = response().one_by_one() ? response().line() : std::max(line_, response().line());
    cases_ = std::max(cases_, response().cases());
    line_is_exact_ = response().one_by_one();
    return nullptr;
  }

  absl::StatusOr<const Message*> NextRequest() override {
    ASSIGN_OR_RETURN(const bool more, read_(request_));
    if (!more) return nullptr;
    if (request_.has_start()) {
      return absl::InvalidArgumentError("start: only the first message may have it");
    }
    CountRequest();
    return &request_;
  }

  // The answers that the plugin had not sent went with it, so the line may be only a bound.
  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& granted) override {
    response().set_cases(cases_);
    response().mutable_result();
    v1::CaseError& error = *response().mutable_error();
    error.set_line(line_);
    error.set_limit(limit);
    error.set_fatal(true);
    error.set_message(DescribeLimit(limit, granted) +
                      (line_is_exact_ ? "" : " on this line or a later one"));
    return absl::OkStatus();
  }

  absl::Status Explain(absl::Status error) const override {
    if (absl::IsInvalidArgument(error) && response().has_error()) {
      return OnLine(error, response().error().line());
    }
    if (!absl::IsInternal(error)) return error;
    return absl::InternalError(
        absl::StrCat(error.message(), " (on line ", line_, line_is_exact_ ? ")" : " or later)"));
  }

  void Stamp(const v1::Limits& granted) override {
    response().set_threads(sent_build_ ? 0 : granted.threads());
    response().set_build(sent_build_ ? "" : build());
    sent_build_ = true;
    output_bytes_ += response().output().size();
    if (!has_result()) return;
    if (response().has_error()) RecordFailure(response().error());
    v1::ReplayResult& result = *response().mutable_result();
    if (result.has_difference() && record().outcome == "ok") record().outcome = "wrong";
    result.set_input_bytes(input_bytes_);
    result.set_output_bytes(output_bytes_);
  }

 private:
  void CountRequest() {
    ++requests_;
    input_bytes_ += request_.input().size();
  }

  // Bad input counts for more than a limit, as in the client's exit status.
  void RecordFailure(const v1::CaseError& error) {
    if (error.limit() == v1::LIMIT_UNSPECIFIED) {
      record().outcome = "invalid_argument";
    } else if (record().outcome == "ok") {
      record().outcome = "limit";
    }
  }

  v1::ReplayRequest& request_;
  const ReadReplay& read_;
  bool sent_build_ = false;
  uint64_t requests_ = 0;
  uint64_t input_bytes_ = 0;
  uint64_t output_bytes_ = 0;
  uint64_t cases_ = 0;
  uint64_t line_ = 1;
  bool line_is_exact_ = false;
};

}  // namespace

absl::Status RelayReplay(const Route& route, v1::ReplayRequest& request, const ReadReplay& read,
                         const Write<v1::ReplayResponse>& write) {
  const v1::ReplayStart& start = request.start();
  RETURN_IF_ERROR(CheckFormat(route.solver, start.format()));
  if (start.results() && (start.has_compare() || start.explain())) {
    return absl::InvalidArgumentError("results: it cannot go with compare or explain");
  }
  if (start.best_effort() && start.has_compare()) {
    return absl::InvalidArgumentError("best_effort: it cannot go with compare");
  }
  if (start.case_count() > 0 && start.has_compare()) {
    return absl::InvalidArgumentError("case_count: it cannot go with compare");
  }
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(start.limits(), route));
  ReplayProtocol protocol(route, write, request, read);
  return Relay(route, "Replay", std::move(context), request, protocol);
}

}  // namespace puzzled::daemon
