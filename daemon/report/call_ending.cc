#include "daemon/report/call_ending.h"

#include "common/text.h"
#include "puzzled/abi.h"

namespace puzzled::daemon {
namespace {

// gRPC carries a status in metadata, and turns one that is too long into another error.
constexpr size_t kMaxErrorBytes = 1500;

}  // namespace

CallEnding::CallEnding(int32_t status, absl::string_view message)
    : status_(status), message_(Printable(message, kMaxErrorBytes)) {}

CallEnding::Kind CallEnding::kind() const {
  switch (status_) {
    case PUZZLED_OK:
      return kOk;
    case PUZZLED_INVALID_ARGUMENT:
    case PUZZLED_UNIMPLEMENTED:
      return kRefused;
    case PUZZLED_CANCELLED:
      return kCancelled;
    case PUZZLED_OUT_OF_TIME:
      return kOutOfTime;
    case PUZZLED_OUT_OF_MEMORY:
      return kOutOfMemory;
    default:
      return kFailed;
  }
}

absl::Status CallEnding::AsError() const {
  return absl::Status(static_cast<absl::StatusCode>(status_), message_);
}

std::string CallEnding::AsFailure() const {
  if (message_.empty()) return "failed: it gave no reason";
  return "failed: " + message_;
}

}  // namespace puzzled::daemon
