#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "plugins/sokoban/collection.h"
#include "plugins/sokoban/level.h"

namespace puzzled::sokoban {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kBoard = "#####\n#@$.#\n#####\n";

// Each level as its first line's number and its title.
std::vector<std::string> Titles(const std::string& text) {
  Collection collection(/*wants_titles=*/true);
  reading::Lines lines(text);
  while (!collection.has_ended()) collection.Add(lines.Next());
  std::vector<std::string> titles;
  while (const std::optional<WrittenLevel> level = collection.Take()) {
    titles.push_back(absl::StrCat(level->line, ":", level->title));
  }
  if (!collection.status().ok()) titles.emplace_back(collection.status().message());
  return titles;
}

TEST(Levels, AreReadAsTheyArePublished) {
  for (const char* text : {
           "  ####\n###@.#\n#  $ #\n######\n",
           "--####|###@.#|#--$-#|######",
           "2_4#|3#p.#|#2-b-#|2(3#)",
           "; 7\nComment:\n#####\nComment-End:\n\n  ####\r\n###@.#  \r\n#  $ #\r\n######\r\nTitle: "
           "7",
           "##########\n# My set #\n##########\n\n  ####\n###@.#\n#  $ #\n######\n",
           "<SokobanLevels><Level Id='7'>\n<L>  ####</L><L>###@.#</L>\n<L>#  &#36; #</L>"
           "<L>######</L></Level></SokobanLevels>",
       }) {
    EXPECT_EQ(Level::Parse(text).value().Text(), "__####|###@.#|#__$_#|######") << text;
  }
}

TEST(Levels, KeepARowOfFloor) {
  for (const char* text : {"5#|#@$.#|5#|-|3#", "#####\n#@$.#\n#####\n-\n###"}) {
    EXPECT_EQ(Level::Parse(text).value().Text(), "#####|#@$.#|#####|_|###") << text;
  }
}

TEST(Levels, SayWhatIsWrong) {
  for (const auto& [text, why] : std::vector<std::pair<const char*, const char*>>{
           {"#####|#-$.#|#####", "0 players"},
           {"######|#@$$.#|######", "its goals number 1 and its boxes 2"},
           {"#####|#@$.-|#####", "walk out at row 2, column 5"},
           {"3#|#@#|-|#$#|#.#|3#", "walk out at row 3"},
           {"#####\n#@x.#\n#####", "\"x\" in row 2"},
           {"######\n#@$\t.#\n######", "row 2 has a tab"},
           {"#####|#@$.#|#####\n\n#####|#@$.#|#####", "more than one level"},
           {"99(99(99#))", "too large"},
           {"300#", "more than 255"},
           {"<Level><L>#@$.#</Level>", "its XML is at fault"},
           {"a maze", "has no rows"}}) {
    EXPECT_THAT(std::string(Level::Parse(text).status().message()), HasSubstr(why)) << text;
  }
}

TEST(Collections, ACommentHidesLevelsOnlyIfItIsClosed) {
  EXPECT_THAT(Titles(kBoard + "Comment:\n\n" + kBoard), ElementsAre("1:", "6:"));
  EXPECT_THAT(Titles(kBoard + "Comment:\n" + kBoard + "Comment-End:\n\n" + kBoard),
              ElementsAre("1:", "10:"));
}

TEST(Collections, GiveEachTitleToItsLevel) {
  const auto two = [](const char* before, const char* between, const char* after) {
    return Titles(before + kBoard + between + kBoard + after);
  };
  EXPECT_THAT(two("", "Title: a\n\n", "Title: b\n"), ElementsAre("1:a", "6:b"));
  EXPECT_THAT(two("", "\nTitle: a\n\n", "\nTitle: b\n"), ElementsAre("1:a", "7:b"));
  EXPECT_THAT(two("Title: a\n", "\nTitle: b\n", ""), ElementsAre("2:a", "7:b"));
  EXPECT_THAT(two("; a\n\n", "\n; b\n\n", ""), ElementsAre("3:a", "9:b"));
  EXPECT_THAT(two("", "; a\n\n", "; b\n"), ElementsAre("1:a", "6:b"));
  EXPECT_THAT(two("A set\n\na\n", "Author: x\n\nb\n", ""), ElementsAre("4:a", "10:b"));
  EXPECT_THAT(Titles("<?xml version='1.0' encoding='ISO-8859-1'?>\n<SokobanLevels>\n"
                     "<Level Id='é &amp; 1'/>\n<Level Id='2'/></SokobanLevels>"),
              ElementsAre("3:é & 1", "4:2"));
}

}  // namespace
}  // namespace puzzled::sokoban
