#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

TEST(Completion, AsksTheProgram) {
  const auto complete = [](const std::string& line) {
    return RunProgram({"bash", "-c",
                       R"(source ../client/cli/completion.bash; COMP_LINE=$1 COMP_POINT=${#1}
        read -ra COMP_WORDS <<<"$1"; [[ $1 == *' ' ]] && COMP_WORDS+=(''); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        timeout() { "${@:2}"; }  # A slow machine must not decide the result.
        _puzzle "$0"; echo "${COMPREPLY[*]}")",
                       BuildPath("bin/puzzle"), "puzzle " + line});
  };
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("liar"));
  EXPECT_THAT(complete("s"), Prints("solve stress\n"));
  EXPECT_THAT(complete("solve p"), Prints("pocket-cube prime-path\n"));
  EXPECT_THAT(complete("--plugin-dir " + folder.path().string() + " hint "), Prints("liar\n"));
  EXPECT_THAT(complete("solve knight-moves a1 w"), Prints("width=\n"));
  EXPECT_THAT(complete("replay knight-moves --format p"), Prints("poj1915\n"));
  EXPECT_THAT(complete("replay knight-moves --ex"), Prints("--expect --explain\n"));
  EXPECT_THAT(complete("solve --json pr"), Prints("prime-path\n"));
  EXPECT_THAT(complete("solve --timeout 5s pr"), Prints("prime-path\n"));
  EXPECT_THAT(complete("generate --count 3 pr"), Prints("prime-path\n"));
  EXPECT_THAT(complete("plugin t"), Prints("test\n"));
}

}  // namespace
}  // namespace puzzled::testing
