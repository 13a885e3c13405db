// The README and docs/ say what the product does. api.md, export.md and python.md need other
// people's programs, so interop_test.cc follows them.

#include <regex>
#include <set>

#include "absl/strings/ascii.h"
#include "tests/end_to_end/installed.h"

namespace puzzled::testing {
namespace {

namespace fs = std::filesystem;

using Manual = InstalledTest;

std::vector<fs::path> PagesIn(const fs::path& root) {
  std::vector<fs::path> pages = {root / "README.md", root / "CHANGELOG.md"};
  for (const auto& entry : fs::directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

// The first group of each match.
std::set<std::string> FindAll(const std::string& text, const char* pattern) {
  const std::regex regex(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), regex, 1), {}};
}

TEST_F(Manual, Readme) { EXPECT_EQ(Follow("../README.md"), ""); }
TEST_F(Manual, CommandLine) { EXPECT_EQ(Follow("../docs/command-line.md"), ""); }
TEST_F(Manual, Puzzles) { EXPECT_EQ(Follow("../docs/puzzles.md"), ""); }
TEST_F(Manual, Files) { EXPECT_EQ(Follow("../docs/files.md"), ""); }
TEST_F(Manual, Operating) { EXPECT_EQ(Follow("../docs/operating.md"), ""); }
TEST_F(Manual, Security) { EXPECT_EQ(Follow("../docs/security.md"), ""); }
TEST_F(Manual, Contests) { EXPECT_EQ(Follow("../docs/contests.md"), ""); }
TEST_F(Manual, Formats) { EXPECT_EQ(Follow("../docs/formats.md"), ""); }
TEST_F(Manual, Http) { EXPECT_EQ(Follow("../docs/http.md"), ""); }
TEST_F(Manual, Json) { EXPECT_EQ(Follow("../docs/json.md"), ""); }
TEST_F(Manual, Twisty) { EXPECT_EQ(Follow("../docs/twisty.md"), ""); }
TEST_F(Manual, Web) { EXPECT_EQ(Follow("../docs/web.md"), ""); }
TEST_F(Manual, WritingAPlugin) { EXPECT_EQ(Follow("../docs/writing-a-plugin.md"), ""); }

TEST_F(Manual, EveryLinkLeadsSomewhereInTheCheckoutAndInstalled) {
  for (const fs::path root : {std::string(".."), prefix_ + "/share/doc/puzzled"}) {
    for (const fs::path& page : PagesIn(root)) {
      for (const std::string& link : FindAll(ReadFile(page), R"(\]\(([\w./#-]+)\))")) {
        const std::string file = link.substr(0, link.find('#'));
        const fs::path target = file.empty() ? page : page.parent_path() / file;
        EXPECT_TRUE(fs::exists(target)) << page << " " << link;
        if (file == link) continue;
        const std::string heading =
            std::regex_replace(link.substr(file.size() + 1), std::regex("-"), " ");
        EXPECT_THAT(absl::AsciiStrToLower(ReadFile(target)), HasSubstr("# " + heading + "\n"))
            << page;
      }
    }
  }
}

TEST_F(Manual, NamesEveryFlagAndNoOther) {
  constexpr char kFlag[] = "(--[a-z][a-z-]*)";
  const auto flags_in = [&](const std::string& page) {
    return FindAll(
        std::regex_replace(ReadFile(prefix_ + "/share/man/" + page), std::regex(R"(\\-)"), "-"),
        kFlag);
  };
  std::set<std::string> real = flags_in("man1/puzzle.1");
  real.merge(flags_in("man8/puzzled.8"));
  std::set<std::string> documented;
  for (const std::string page :
       {"command-line", "contests", "export", "http", "limits", "operating", "security", "web"}) {
    documented.merge(FindAll(ReadFile("../docs/" + page + ".md"), kFlag));
  }
  for (const char* of_others : {"--install", "--kustomize", "--now", "--prefix", "--tag"}) {
    documented.erase(of_others);
  }
  EXPECT_EQ(documented, real);
}

TEST(ManualText, OnlyBuildingAndInstallingAreShownWithoutBeingRun) {
  for (const fs::path& page : PagesIn("..")) {
    for (const auto& [type, path, lines] : CodeBlocksOf(ReadFile(page))) {
      if (type == "console" || type == "text" || !path.empty()) continue;
      EXPECT_THAT(lines, ::testing::Each(::testing::ContainsRegex("^(./dev|sudo|export) ")))
          << page;
    }
  }
}

TEST(ManualText, TheTutorialsFirstPuzzlesAreShort) {
  const std::vector<CodeBlock> blocks = CodeBlocksOf(ReadFile("../docs/writing-a-plugin.md"));
  for (const auto& [type, mark, too_many] :
       {std::tuple{"python", "@puzzled.plugin", 25}, {"cpp", "PUZZLED_PLUGIN", 40}}) {
    const auto first = std::ranges::find(blocks, type, &CodeBlock::type);
    ASSERT_NE(first, blocks.end());
    EXPECT_THAT(first->lines, ::testing::Contains(HasSubstr(mark)));
    EXPECT_LT(first->lines.size(), too_many);
  }
}

TEST(Transcript, FailsOnOtherOutputOrAnotherStatus) {
  const TemporaryFolder folder;
  const auto run = [&](const std::string& block) {
    return RunTranscript("```console\n" + block + "```\n", folder.path(), "/bin");
  };
  EXPECT_EQ(run("$ seq 10 14; false\n10\n...\n...4\n[exit 1]\n"), "");
  for (const char* block :
       {"", "$ echo 1\n2\n", "$ echo 1\n", "$ echo 1\n*\n", "$ echo 1 >&2\n", "$ seq 3\n...\n2\n",
        "$ false | cat\n", "$ true\n[exit 1]\n", "$ false &\n"}) {
    EXPECT_NE(run(block), "") << block;
  }
}

}  // namespace
}  // namespace puzzled::testing
