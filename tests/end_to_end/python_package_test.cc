// The Python package, installed as its users would. `./dev interop` gets what these need.

#include "absl/strings/str_replace.h"
#include "tests/end_to_end/installed.h"

namespace puzzled::testing {
namespace {

class InteropPython : public InstalledTest {
 protected:
  // A repository with the package in it, and an environment that has Debian's grpcio.
  void SetUp() override {
    InstalledTest::SetUp();
    std::filesystem::create_directories(copy_ + "/client");
    Succeed({"cp", "-r", "../proto", copy_});
    Succeed({"cp", "-r", "../client/python", copy_ + "/client"});
    Succeed({"/usr/bin/python3", "-m", "venv", "--system-site-packages", "--without-pip", venv_});
  }

  Words Pip(const Words& arguments) const {
    return Words{python_, "-m", "pip", "--quiet", "--no-cache-dir"} + arguments +
           Words{"--no-index", "--no-build-isolation"};
  }

  void TestInstalledPackage(const Words& tests) const {
    Succeed({"cp", "-r", "python", folder_.path() / "tests"});
    std::filesystem::remove_all(copy_);
    Succeed(Words{"env", "-C", folder_.path(), "PATH=" + prefix_ + "/bin", python_,
                  "tests/test_package.py"} +
            tests);
  }

  const std::string copy_ = folder_.path() / "copy";
  const std::string venv_ = folder_.path() / "venv";
  const std::string python_ = venv_ + "/bin/python";
};

TEST_F(InteropPython, FromAWheel) {
  const std::string wheels = folder_.path() / "wheels";
  Succeed(Pip({"wheel", "--no-deps", "--wheel-dir", wheels, copy_ + "/client/python"}));
  Succeed(Pip({"install", "--find-links", wheels, "puzzled"}));
  TestInstalledPackage({});
}

TEST_F(InteropPython, FromAGitUrl) {
  const Words git = {"git", "-C", copy_, "-c", "user.name=test", "-c", "user.email=test@invalid"};
  Succeed(git + Words{"init"});
  Succeed(git + Words{"add", "."});
  Succeed(git + Words{"commit", "--message=All"});
  Succeed(Pip({"install", "git+file://" + copy_ + "#subdirectory=client/python"}));
  TestInstalledPackage({"ClientTest.test_solve"});
}

TEST_F(InteropPython, MypyChecksRulesAndCalls) {
  Succeed(Pip({"install", copy_ + "/client/python"}));
  const auto check = [&](const std::string& source) {
    return RunProgram({"env", "-C", folder_.path(), "/usr/bin/mypy", "--strict", "--no-incremental",
                       "--python-executable", python_, folder_.Write("checked.py", source)})
        .out;
  };
  const std::string frog = folder_.path() / "frog.py";
  Succeed({puzzle_, "plugin", "new", frog});
  const std::string water = ReadFile("python/puzzles/water.py");
  EXPECT_THAT(check(water + ReadFile(frog)), StartsWith("Success"));
  EXPECT_THAT(check(absl::StrReplaceAll(water, {{"tuple[str, ...]", "list[str]"},
                                                {"color=\"blue\"", "color=\"bleu\""}}) +
                    "puzzled.connect().solve('hanoi').stpes\n"),
              ::testing::AllOf(HasSubstr("cannot be \"Water\""), HasSubstr("bleu"),
                               HasSubstr("no attribute \"stpes\"")));
}

}  // namespace
}  // namespace puzzled::testing
