// The daemon's two readers of bytes that a plugin's author controls.

#include <future>
#include <random>

#include "common/file_descriptor.h"
#include "daemon/catalog/elf_check.h"
#include "daemon/worker/frames.h"
#include "gtest/gtest.h"
#include "tests/harness/files.h"

namespace puzzled::daemon {
namespace {

TEST(ElfCheck, RefusesEveryPartOfALibraryAndTakesTheWhole) {
  const std::string whole = testing::ReadFile(testing::BundledPlugin("prime-path"));
  EXPECT_EQ(CheckElf(whole), absl::OkStatus());
  for (size_t size = 0; size < whole.size(); size += size + 2000 < whole.size() ? 97 : 1) {
    ASSERT_FALSE(CheckElf(absl::string_view(whole).substr(0, size)).ok()) << size;
  }
  std::string unfilled = whole.substr(0, whole.size() / 2);
  unfilled.resize(whole.size());
  EXPECT_FALSE(CheckElf(unfilled).ok());
}

TEST(ElfCheck, RefusesOffsetsThatWrapAround) {
  std::string file = testing::ReadFile(testing::BundledPlugin("prime-path"));
  file.replace(32, 8, 8, '\xFF');  // The offset of the program headers.
  EXPECT_FALSE(CheckElf(file).ok());
}

TEST(Frames, ArriveWholeAndInOrderAtAnySize) {
  const SocketPair sockets = MakeSocketPair().value();
  std::mt19937 random(8);
  std::vector<std::string> payloads(60);
  for (std::string& payload : payloads) {
    payload.assign(random() % (1 << random() % 23), static_cast<char>(random()));
  }
  const auto sender = std::async(std::launch::async, [&] {
    for (const std::string& payload : payloads) {
      SendFrames(sockets.theirs.get(), {{Frame::kResponse, payload}});
    }
  });
  FrameReader reader;
  for (const std::string& payload : payloads) {
    std::optional<Frame> frame;
    while (!(frame = reader.Next())) ASSERT_TRUE(reader.Receive(sockets.ours.get()));
    EXPECT_TRUE(frame->payload == payload);
  }
  EXPECT_TRUE(reader.empty());
}

TEST(Frames, TextIsNoFrame) {
  const SocketPair sockets = MakeSocketPair().value();
  WriteAll(sockets.theirs.get(), "hello, world\n");
  FrameReader reader;
  ASSERT_TRUE(reader.Receive(sockets.ours.get()));
  EXPECT_FALSE(reader.Next().has_value());
  EXPECT_TRUE(reader.corrupt());
}

}  // namespace
}  // namespace puzzled::daemon
