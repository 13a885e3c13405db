#include "daemon/report/errors.h"

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "common/overload.h"

namespace puzzled::daemon {
namespace {

constexpr char kReasonKey[] = "puzzled/reason";
constexpr char kLineKey[] = "puzzled/line";

absl::Status WithReason(absl::Status error, const char* reason) {
  error.SetPayload(kReasonKey, absl::Cord(reason));
  return error;
}

}  // namespace

absl::Status Overloaded(absl::string_view message) {
  return WithReason(absl::UnavailableError(absl::StrCat(kOverloaded, message)), "OVERLOADED");
}

absl::Status ShuttingDown() {
  return WithReason(absl::UnavailableError("the daemon is shutting down"), "SHUTTING_DOWN");
}

absl::Status RequestTooLarge(absl::string_view message) {
  return WithReason(absl::ResourceExhaustedError(message), "REQUEST_TOO_LARGE");
}

absl::Status OnLine(absl::Status error, uint64_t line) {
  error.SetPayload(kLineKey, absl::Cord(absl::StrCat(line)));
  return error;
}

std::string ReasonOf(const absl::Status& error) {
  if (const auto reason = error.GetPayload(kReasonKey)) return std::string(*reason);
  switch (error.code()) {
    case absl::StatusCode::kInvalidArgument:
      return LineOf(error).empty() ? "BAD_REQUEST" : "BAD_INPUT";
    case absl::StatusCode::kNotFound:
      return "UNKNOWN_SOLVER";
    case absl::StatusCode::kUnimplemented:
      return "NOT_OFFERED";
    case absl::StatusCode::kResourceExhausted:
      return "LIMIT_REACHED";
    case absl::StatusCode::kInternal:
      return "PLUGIN_FAILED";
    default:
      return absl::StatusCodeToString(error.code());
  }
}

std::string LineOf(const absl::Status& error) {
  return std::string(error.GetPayload(kLineKey).value_or(absl::Cord()));
}

}  // namespace puzzled::daemon
