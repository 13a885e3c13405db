#pragma once

#include <filesystem>
#include <string>

#include "tests/end_to_end/matchers.h"
#include "tests/harness/transcript.h"

namespace puzzled::testing {

// Installs the product, and works with nothing but the installation.
class InstalledTest : public ::testing::Test {
 protected:
  void SetUp() override { Succeed({"cmake", "--install", BuildPath(""), "--prefix", prefix_}); }

  static std::string Succeed(const Words& command) {
    const Finished finished = RunProgram(command);
    EXPECT_EQ(finished.status, 0) << finished;
    return finished.out;
  }

  // Runs a page's examples in what looks like a built checkout. Returns the first fault.
  std::string Follow(const std::string& page) {
    const TemporaryFolder work;
    std::filesystem::create_symlink(prefix_, work.path() / "build");
    for (const char* name : {"client", "docs", "proto", "tests"}) {
      std::filesystem::create_symlink(std::filesystem::absolute("..") / name, work.path() / name);
    }
    return RunTranscript(ReadFile(page), work.path(), prefix_ + "/bin");
  }

  TemporaryFolder folder_;
  const std::string prefix_ = folder_.path() / "prefix";
  const std::string puzzle_ = prefix_ + "/bin/puzzle";
};

}  // namespace puzzled::testing
