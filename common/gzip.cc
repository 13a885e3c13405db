#include "common/gzip.h"

#include <endian.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cstring>

#include "absl/cleanup/cleanup.h"

namespace puzzled {

// Not with protobuf's GzipInputStream, which takes a stream that is cut short for a whole one.
absl::StatusOr<std::string> Inflate(absl::string_view compressed, uint64_t max_size) {
  constexpr int kEitherHeader = 32;
  z_stream stream = {};
  int result = inflateInit2(&stream, MAX_WBITS + kEitherHeader);
  const absl::Cleanup end = [&] { inflateEnd(&stream); };
  stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
  stream.avail_in = compressed.size();
  std::string inflated;
  std::array<char, 16 << 10> block;
  while (result == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    result = inflate(&stream, Z_NO_FLUSH);
    if (stream.total_out > max_size) return absl::ResourceExhaustedError("it is too large");
    inflated.append(block.data(), block.size() - stream.avail_out);
  }
  if (result == Z_STREAM_END && stream.avail_in == 0) return inflated;
  return absl::InvalidArgumentError("it is not one whole stream");
}

uint32_t StatedInflatedSize(absl::string_view gzip) {
  uint32_t size = 0;
  if (gzip.size() >= sizeof size) std::memcpy(&size, gzip.end() - sizeof size, sizeof size);
  return le32toh(size);
}

}  // namespace puzzled
