#include "daemon/rpc/request_bytes.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/gzip.h"
#include "common/units.h"
#include "daemon/report/errors.h"
#include "daemon/rpc/any_request.pb.h"

namespace puzzled::daemon {
namespace {

absl::Status TooLarge(absl::string_view what, uint64_t max_size) {
  return RequestTooLarge(
      absl::StrCat(what, " is too large (--max-request-size ", FormatSize(max_size), ")"));
}

}  // namespace

absl::Status CheckRequestSize(uint64_t bytes, uint64_t max_size) {
  if (bytes <= max_size) return absl::OkStatus();
  return TooLarge("a request of " + FormatSize(bytes), max_size);
}

absl::StatusOr<std::string> Decompress(std::string bytes, uint64_t max_size) {
  // No plain request begins with these bytes: 0x1F is not a valid tag, and 0x78 is that of an
  // integer field 15, which no request has.
  constexpr char kGzipStart = 0x1F;
  constexpr char kDeflateStart = 0x78;
  if (!bytes.starts_with(kGzipStart) && !bytes.starts_with(kDeflateStart)) return bytes;

  absl::StatusOr<std::string> inflated = Inflate(bytes, max_size);
  if (inflated.ok()) return inflated;
  if (absl::IsInvalidArgument(inflated.status())) return MalformedRequest();
  return TooLarge("a compressed request", max_size);
}

absl::StatusOr<CommonFields> CommonFieldsOf(absl::string_view message) {
  AnyRequest request;
  if (!request.ParseFromArray(message.data(), static_cast<int>(message.size()))) {
    return MalformedRequest();
  }
  return CommonFields{std::move(*request.mutable_first_field()), request.part()};
}

absl::Status MalformedRequest() {
  return absl::InvalidArgumentError(
      "the request is no message of this method, or holds text that is not UTF-8");
}

}  // namespace puzzled::daemon
