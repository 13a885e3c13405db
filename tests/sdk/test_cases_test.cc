// The test cases that the engine makes for a puzzle.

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

struct Turnpike {
  static constexpr char kName[] = "turnpike";
  static constexpr char kSummary[] = "Pay for every mile";
  static constexpr char kExample[] = "3";
  using State = int;

  int miles = 0;
  bool closed = false;

  void Parameters(auto declare) {
    declare.Required("miles", miles, "the length");
    declare("closed", closed, OneOf{"no", "yes"}, "whether the last mile is closed");
  }
  void Randomize(Dice& dice) { dice(miles, 1, 100'000); }

  State Start() const { return 0; }
  State Goal() const { return miles; }
  std::string Text(State at) const { return absl::StrCat(at); }
  void Moves(State at, auto move) const {
    const int end = closed ? miles - 1 : miles;
    if (at < end) move(at + 1, Cost{2}, "on");
  }

  uint64_t StateCount() const { return miles + 1; }
  uint64_t Rank(State at) const { return at; }
  State Unrank(uint64_t rank) const { return static_cast<State>(rank); }
};

struct Tabbed {
  static constexpr char kName[] = "tabbed";
  static constexpr char kSummary[] = "a word after a tab";
  static constexpr Judge kJudge = {.whole_lines = true, .keeps_tabs = true};

  static bool Read(auto& values, Letters& letters) {
    const std::optional<absl::string_view> line = values.PeekLine();
    if (!line) return false;
    letters.word = std::string(line->substr(line->find('\t') + 1));
    values.BeginCase(values.line());
    values.NextLine();
    return true;
  }
  static void Write(Output& out, const Letters& letters) { out("word\t", letters.word, '\n'); }
  static void Print(Output& out, const Letters&, const Answer& answer) { out(answer.steps, '\n'); }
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

TEST(TestCases, MayHaveTabsInAFormatThatKeepsThem) {
  const Solver& solver = SolverFor<Letters, Tabbed>();
  Roller roller = Roller::Create(solver, solver.formats.front(), {}).value();
  Random random(1);
  Budget budget;
  EXPECT_EQ(RandomCases(roller, {.count = 1}, random, budget).at(0).text, "word\tbac\n");
}

TEST(TestCases, TheSearchForTheHardestIsBoundedWhenMovesHaveCosts) {
  const Solver& solver = SolverFor<Turnpike, Costs>();
  Roller roller = Roller::Create(solver, solver.formats.back(), {}).value();
  Random random(1);
  Budget budget({.expansions = 25'000'000});
  EXPECT_EQ(HardestCases(roller, {.count = 1}, random, budget).at(0).text, "100000\n");
  EXPECT_FALSE(budget.stopped());
}

TEST(TestCases, UnsolvableCasesCountTowardsThatBound) {
  const Solver& solver = SolverFor<Turnpike, Costs>();
  Roller roller = Roller::Create(solver, solver.formats.back(), {{"closed", "yes"}}).value();
  Random random(1);
  Budget budget({.expansions = 25'000'000});
  EXPECT_EQ(HardestCases(roller, {.count = 1}, random, budget).size(), 1);
  EXPECT_GT(budget.expanded(), 20'000'000);
  EXPECT_FALSE(budget.stopped());
}

}  // namespace
}  // namespace puzzled::internal
