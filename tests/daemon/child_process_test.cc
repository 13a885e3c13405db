#include "common/child_process.h"

#include <csignal>
#include <future>

#include "common/file_descriptor.h"
#include "gtest/gtest.h"

namespace puzzled {
namespace {

// Longer than a test may take.
constexpr Duration kEndlessWait = std::chrono::hours(1);

// Its child runs until `input_` is closed.
class ChildProcessTest : public ::testing::Test {
 protected:
  Pipe input_ = MakePipe().value();
  const std::unique_ptr<ChildProcess> child_ =
      ChildProcess::Start(
          {.command = {"cat"},
           .descriptors = {input_.read_end.get(), ChildProcess::kDevNull, ChildProcess::kDevNull}})
          .value();
};

TEST_F(ChildProcessTest, AWaitEndsWithItsTimeOrWithTheChild) {
  EXPECT_FALSE(child_->HasEnded());
  EXPECT_FALSE(child_->HasEnded(std::chrono::milliseconds(1)));
  input_.write_end = FileDescriptor();
  EXPECT_TRUE(child_->HasEnded(kEndlessWait));
  EXPECT_EQ(child_->Kill(), 0);
  EXPECT_TRUE(child_->HasEnded(kEndlessWait));
}

TEST_F(ChildProcessTest, AnotherThreadCanKillItDuringAWait) {
  std::future<bool> ended =
      std::async(std::launch::async, [this] { return child_->HasEnded(kEndlessWait); });
  EXPECT_EQ(DescribeExit(child_->Kill()), "was killed by SIGKILL");
  EXPECT_TRUE(ended.get());
}

}  // namespace
}  // namespace puzzled
