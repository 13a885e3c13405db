#include "daemon/rpc/error_details.h"

#include <array>
#include <string>
#include <tuple>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "common/text.h"
#include "daemon/report/errors.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"

namespace puzzled::daemon {
namespace {

namespace rpc = google::rpc;

// A status over 8 KiB arrives as another error. The message is sent twice, and the first time its
// bytes outside ASCII treble.
constexpr size_t kMaxMessageBytes = 1400;
constexpr size_t kMaxViolationBytes = 200;

constexpr int kSecondsUntilRetry = 1;

// By the SDK's convention and the daemon's, a message about one value begins "NAME: ".
struct Culprit {
  std::string field = {};      // Of the request.
  std::string parameter = {};  // If the field is an argument.
};

Culprit FindCulprit(absl::string_view message, const Build* build) {
  static constexpr std::array kFields = {"answers", "best_effort", "case_count",  "cost_range",
                                         "format",  "held",        "kind",        "limits.timeout",
                                         "results", "start",       "steps_range", "strategy"};
  const std::string name(message.substr(0, message.find(": ")));
  const auto has_name = [&](const v1::Parameter& parameter) { return parameter.name() == name; };
  if (build != nullptr && absl::c_any_of(build->description.parameters(), has_name)) {
    return {"arguments." + name, name};
  }
  if (absl::StartsWith(message, "no parameter is called ")) return {"arguments"};
  return absl::c_linear_search(kFields, name) ? Culprit{name} : Culprit{};
}

}  // namespace

Stream::Closing CloseWith(const absl::Status& status, const Build* build) {
  if (status.ok()) return {};
  rpc::Status rich;
  rich.set_code(status.raw_code());
  rich.set_message(Printable(status.message(), kMaxMessageBytes));

  rpc::ErrorInfo info;
  info.set_domain("puzzled");
  info.set_reason(ReasonOf(status));
  if (build != nullptr) (*info.mutable_metadata())["solver"] = build->description.name();
  Culprit culprit;
  if (const std::string line = LineOf(status); !line.empty()) {
    (*info.mutable_metadata())["line"] = line;
    culprit.field = "input";
  } else if (absl::IsInvalidArgument(status)) {
    culprit = FindCulprit(status.message(), build);
  }
  if (!culprit.parameter.empty()) {
    (*info.mutable_metadata())["parameter"] = culprit.parameter;
    info.set_reason("BAD_PARAMETER");
  }
  std::ignore = rich.add_details()->PackFrom(info);

  if (!culprit.field.empty()) {
    rpc::BadRequest bad_request;
    rpc::BadRequest::FieldViolation& violation = *bad_request.add_field_violations();
    violation.set_field(culprit.field);
    violation.set_description(Printable(status.message(), kMaxViolationBytes));
    std::ignore = rich.add_details()->PackFrom(bad_request);
  }
  if (absl::IsUnavailable(status)) {
    rpc::RetryInfo retry;
    retry.mutable_retry_delay()->set_seconds(kSecondsUntilRetry);
    std::ignore = rich.add_details()->PackFrom(retry);
  }
  return {.code = status.code(), .message = rich.message(), .details = rich.SerializeAsString()};
}

}  // namespace puzzled::daemon
