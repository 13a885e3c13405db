// What `puzzle export` says before it needs its toolchain. tests/web has the games themselves.

#include "tests/end_to_end/installed.h"

namespace puzzled::testing {
namespace {

class Export : public InstalledTest {
 protected:
  Finished Run(const Words& arguments) {
    const std::string no_toolchain = "XDG_CACHE_HOME=" + (folder_.path() / "cache").string();
    return RunProgram(Words{"env", no_toolchain, puzzle_, "export", "--out", site_} + arguments);
  }

  const std::string site_ = folder_.path() / "site";
};

TEST_F(Export, SaysWhatToInstall) {
  EXPECT_THAT(Run({"rush-hour"}), Fails(4, "share/puzzled/source/client/export/get-toolchain\n"));
  EXPECT_FALSE(std::filesystem::exists(site_));
}

TEST_F(Export, RefusesWhatItCannotCompile) {
  EXPECT_THAT(Run({"jugs.py"}), Fails(2, "rules in Python cannot be exported"));
  EXPECT_THAT(Run({"build/jugs.so"}), Fails(2, "is not C++ source"));
  EXPECT_THAT(Run({"../plugins/hanoi"}), Fails(2, "../plugins/hanoi/plugin.cc"));
  EXPECT_THAT(Run({"rush-huor"}), Fails(2, "did you mean rush-hour?"));
  EXPECT_THAT(Run({"missing.cc"}), Fails(2, "missing.cc"));
  EXPECT_THAT(Run({"rush-hour", "--levels", "missing.txt"}), Fails(2, "missing.txt"));
}

TEST_F(Export, LeavesSomebodysOwnPageAlone) {
  std::filesystem::create_directory(site_);
  WriteFile(site_ + "/index.html", "mine");
  EXPECT_THAT(Run({"rush-hour"}), Fails(2, "has other files"));
  EXPECT_EQ(ReadFile(site_ + "/index.html"), "mine");
}

}  // namespace
}  // namespace puzzled::testing
