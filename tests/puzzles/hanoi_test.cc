#include "plugins/hanoi/hanoi.h"

#include <random>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

// On a peg's letter for each disc.
NaiveSearch<std::string> SearchFrom(const std::string& start, int pegs) {
  return {start, [&](const std::string& discs) {
            std::vector<std::string> next;
            for (const char from : std::string("ABCDEFGH", pegs)) {
              for (const char to : std::string("ABCDEFGH", pegs)) {
                if (discs.find(from) < discs.find(to)) {
                  next.emplace_back(discs)[discs.find(from)] = to;
                }
              }
            }
            return next;
          }};
}

TEST(Hanoi, EveryStrategyAgreesWithNaiveSearchOnEveryNumberOfPegs) {
  std::mt19937 random(10);
  for (int i = 0; i < 120; ++i) {
    const int pegs = 3 + i % 6;
    const int discs = 1 + static_cast<int>(random() % (pegs < 6 ? 5 : 4));
    const auto position = [&] {
      std::string letters(discs, 'A');
      for (char& letter : letters) letter += static_cast<char>(random() % pegs);
      return letters;
    };
    const std::string from = position();
    const std::string to = i % 12 < 6 ? position() : std::string(discs, 'B');
    const Hanoi hanoi = Parse<Hanoi>(absl::StrCat(discs, " ", pegs, " ", from, " ", to)).value();
    const auto naive = SearchFrom(from, pegs);
    std::vector<Hanoi::State> path;
    for (const std::string& text : naive.PathTo(to)) {
      path.push_back(Parse<Hanoi>(absl::StrCat(discs, " ", pegs, " ", text))->Start());
    }
    ASSERT_TRUE(AllStrategiesFind(hanoi, path)) << pegs << " " << from << " " << to;
    ASSERT_EQ(Layers(hanoi, "dense-bfs"), naive.Layers());
  }
}

TEST(Hanoi, GivesOnePathAndOneCensusAtAnyThreadCount) {
  const Hanoi hanoi = Parse<Hanoi>("10").value();
  const Found<Hanoi> alone = Solve(hanoi);
  EXPECT_EQ(alone.steps, 49);
  for (const uint32_t threads : {2, 4}) {
    EXPECT_EQ(Solve(hanoi, "", threads).moves, alone.moves);
    EXPECT_EQ(Layers(hanoi, "", threads), Layers(hanoi, "hashed-bfs"));
  }
}

TEST(Hanoi, SparePegsPlayAlike) {
  using Merged = internal::Tagged<Hanoi, Symmetric, Facts>;
  for (const char* line : {"9", "9 to=B from=ABCDABCDA", "7 5", "7 5 to=AABBAAB", "6 6 to=C"}) {
    const Merged hanoi = Parse<Merged>(line).value();
    const Found<Hanoi> plain = Solve(Parse<Hanoi>(line).value(), "hashed-bfs");
    const Found<Merged> hashed = Solve(hanoi, "hashed-bfs");
    EXPECT_EQ(hashed.moves, plain.moves) << line;
    EXPECT_LT(2 * hashed.expanded, plain.expanded) << line;
    EXPECT_EQ(Solve(hanoi, "dense-bfs", 2).steps, plain.steps) << line;
  }
}

TEST(Hanoi, ANearGoalNeedsNoArrays) {
  EXPECT_EQ(Solve(Parse<Hanoi>("15 to=BCAAAAAAAAAAAAA").value()).moves,
            (std::vector<std::string>{"AB", "AC"}));
  EXPECT_EQ(Solve(Parse<Hanoi>("20 3").value()).steps, (1 << 20) - 1);
}

TEST(Hanoi, NamesWhatIsWrongWithItsArguments) {
  EXPECT_EQ(Refusal<Hanoi>("3 from=AB"),
            "from: \"AB\" has 2 letters, not 1 or one for each of 3 discs");
  EXPECT_EQ(Refusal<Hanoi>("3 to=ABE"), "to: \"ABE\" names a peg that is not one of A to D");
}

}  // namespace
}  // namespace puzzled::testing
