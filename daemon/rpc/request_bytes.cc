#include "daemon/rpc/request_bytes.h"

#include <zlib.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/units.h"
#include "daemon/report/errors.h"
#include "daemon/rpc/any_request.pb.h"
#include "google/protobuf/io/gzip_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace puzzled::daemon {
namespace {

namespace io = google::protobuf::io;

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

  io::ArrayInputStream compressed(bytes.data(), static_cast<int>(bytes.size()));
  io::GzipInputStream inflater(&compressed);
  std::string inflated;
  const void* block = nullptr;
  int size = 0;
  while (inflater.Next(&block, &size)) {
    inflated.append(static_cast<const char*>(block), size);
    if (inflated.size() > max_size) return TooLarge("a compressed request", max_size);
  }
  if (inflater.ZlibErrorCode() != Z_STREAM_END) return MalformedRequest();
  return inflated;
}

absl::StatusOr<std::string> FirstField(absl::string_view message) {
  AnyRequest request;
  if (!request.ParseFromArray(message.data(), static_cast<int>(message.size()))) {
    return MalformedRequest();
  }
  return std::move(*request.mutable_first_field());
}

absl::Status MalformedRequest() {
  return absl::InvalidArgumentError(
      "the request is no message of this method, or holds text that is not UTF-8");
}

}  // namespace puzzled::daemon
