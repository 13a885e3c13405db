#include "common/gzip.h"

#include <endian.h>
#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <zlib.h>

#include <cstring>

namespace puzzled {

absl::StatusOr<std::string> Inflate(absl::string_view compressed, uint64_t max_size) {
  namespace io = google::protobuf::io;
  io::ArrayInputStream source(compressed.data(), static_cast<int>(compressed.size()));
  io::GzipInputStream inflater(&source);
  std::string inflated;
  const void* block = nullptr;
  int size = 0;
  while (inflater.Next(&block, &size)) {
    if (inflated.size() + size > max_size) return absl::ResourceExhaustedError("it is too large");
    inflated.append(static_cast<const char*>(block), size);
  }
  if (inflater.ZlibErrorCode() != Z_STREAM_END) return absl::InvalidArgumentError("it is not gzip");
  return inflated;
}

uint32_t StatedInflatedSize(absl::string_view gzip) {
  uint32_t size = 0;
  if (gzip.size() >= sizeof size) std::memcpy(&size, gzip.end() - sizeof size, sizeof size);
  return le32toh(size);
}

}  // namespace puzzled
