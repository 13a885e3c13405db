#include "plugins/word-ladder/word_ladder.h"

#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> Ladder(const std::string& line) {
  return Solve(Parse<WordLadder>(line).value()).moves;
}

TEST(WordLadder, TakesAnyCaseAndAlphabet) {
  EXPECT_THAT(Ladder("CAT dog \"Cat cot COG dog Dog\""), ElementsAre("cot", "COG", "dog"));
  EXPECT_THAT(Ladder("КОТ рок \"кот РОТ рок\""), ElementsAre("РОТ", "рок"));
  EXPECT_THAT(Ladder("ΦΩΣ πως \"φως πως\""), ElementsAre("πως"));
  EXPECT_THAT(Ladder("日本 本当 \"日本 本本 本当\""), ElementsAre("本本", "本当"));
  EXPECT_THAT(Ladder("maße male \"maße masse male\""), ElementsAre("male"));
  EXPECT_THAT(Ladder("cafe\u0301 cafe \"caf\u00e9 cafe\""), ElementsAre("cafe"));
}

TEST(WordLadder, ReadsListsAsTheyArePublished) {
  for (const char* text : {"4\ncat\ncot/S\ndot/SM po:noun\ndog\n", "# cog\ncat, cot\ndot dog",
                           R"({"words": ["cat", "cot", "dot", "dog"]})",
                           "word,see\ncat,cog\ncot,\ndot,\n\"dog\",\n"}) {
    EXPECT_EQ(ladder::WordList::Parse(text).value().Text(), "cat cot dot dog") << text;
  }
}

TEST(WordLadder, SaysWhatIsWrong) {
  EXPECT_THAT(Refusal<WordLadder>("cat cot \"cat,no dog\""), HasSubstr("a word and its meaning"));
  EXPECT_THAT(Refusal<WordLadder>("cat dog \"cat cot/S dot dog\""),
              HasSubstr("\"cot/S\" could stand for the word \"cot\""));
  EXPECT_THAT(Refusal<WordLadder>("cat dogs \"cat dogs\""),
              HasSubstr("it has 4 letters, but from has 3"));
  EXPECT_THAT(Refusal<WordLadder>("cat dog \"cat cot\""),
              HasSubstr("to: \"dog\" is not among the words"));
  EXPECT_THAT(Refusal<WordLadder>("words graph"), HasSubstr("unless you give a list"));
  EXPECT_THAT(Refusal<WordLadder>("a b \" \""), HasSubstr("words: there are none"));
}

TEST(WordLadder, AgreesWithComparingEveryTwoWords) {
  const std::vector<std::string> words = absl::StrSplit(ladder::kCommonWords, ' ');
  const auto neighbours = [&](const std::string& word) {
    std::vector<std::string> found;
    for (const std::string& other : words) {
      int differences = 0;
      for (size_t place = 0; place < word.size(); ++place) {
        differences += word[place] != other[place] ? 1 : 0;
      }
      if (differences == 1) found.push_back(other);
    }
    return found;
  };
  const NaiveSearch<std::string> naive("cold", neighbours);
  EXPECT_EQ(naive.Distance("warm"), 4);
  for (const std::string& word : words) {
    ASSERT_EQ(Solve(Parse<WordLadder>("cold " + word).value()).steps, naive.Distance(word)) << word;
  }
}

}  // namespace
}  // namespace puzzled::testing
