// The bytes that a plugin's author controls: its file, and what its worker sends.

#include <cstdlib>
#include <string>

#include "common/file_descriptor.h"
#include "daemon/catalog/elf_check.h"
#include "daemon/worker/frames.h"

namespace puzzled::fuzz {
namespace {

// The frames, joined, when the bytes arrive so many at a time.
std::string ReadFrames(absl::string_view bytes, size_t block_size) {
  const SocketPair sockets = MakeSocketPair().value();
  daemon::FrameReader reader;
  std::string frames;
  for (size_t at = 0; at < bytes.size() && !reader.corrupt(); at += block_size) {
    WriteAll(sockets.theirs.get(), bytes.substr(at, block_size));
    if (!reader.Receive(sockets.ours.get())) std::abort();
    while (const std::optional<daemon::Frame> frame = reader.Next()) {
      frames.append(std::to_string(frame->type)).append(frame->payload);
    }
  }
  return frames;
}

}  // namespace
}  // namespace puzzled::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  puzzled::daemon::CheckElf(bytes).IgnoreError();
  const absl::string_view start = bytes.substr(0, 1024);
  if (puzzled::fuzz::ReadFrames(start, 1024) != puzzled::fuzz::ReadFrames(start, 1 + size % 61)) {
    std::abort();
  }
  return 0;
}
