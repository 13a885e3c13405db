// The test cases that a puzzle gets when it has no Randomize.

#include "puzzled/internal/generate/test_cases.h"

#include <set>

#include "gtest/gtest.h"
#include "puzzled/plugin.h"

namespace puzzled::internal {
namespace {

struct Letters {
  static constexpr char kName[] = "letters";
  static constexpr char kSummary[] = "Sort a word by swapping neighbours";
  static constexpr char kExample[] = "bac";
  static constexpr char kStartParameter[] = "word";
  using State = std::string;

  std::string word;

  void Parameters(auto declare) { declare.Required("word", word, "the start"); }

  State Start() const { return word; }
  bool IsGoal(const State& state) const { return std::ranges::is_sorted(state); }
  std::string Text(const State& state) const { return state; }

  void Moves(const State& state, auto move) const {
    for (size_t place = 1; place < state.size(); ++place) {
      State next = state;
      std::swap(next[place - 1], next[place]);
      move(next, place);
    }
  }
};

std::set<std::string> RandomLetters(const Arguments& held) {
  const Solver& solver = SolverFor<Letters>();
  Roller roller = Roller::Create(solver, solver.formats.back(), held).value();
  roller.RollStarts();
  Random random(1);
  Budget budget;
  std::set<std::string> texts;
  for (const TestCase& one : RandomCases(roller, {.count = 100}, random, budget)) {
    texts.insert(one.text);
  }
  return texts;
}

TEST(TestCases, StartAnywhereThatTheExampleCanReach) {
  EXPECT_EQ(RandomLetters({}),
            (std::set<std::string>{"abc\n", "acb\n", "bac\n", "bca\n", "cab\n", "cba\n"}));
}

TEST(TestCases, KeepAStartThatIsHeld) {
  EXPECT_EQ(RandomLetters({{"word", "ba"}}), std::set<std::string>{"ba\n"});
}

}  // namespace
}  // namespace puzzled::internal
