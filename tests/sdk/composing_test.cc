// A true fact turns no other off, and never costs much more work than leaving it out.

#include <numeric>
#include <random>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "puzzled/internal/laws/laws.h"
#include "tests/puzzles/oracle.h"
#include "tests/sdk/fact_bits.h"

namespace puzzled::testing {
namespace {

using internal::Length;
using internal::Tagged;

// Cross a square field. Where there are costs, a cell costs 1 to 3 to enter.
struct Field {
  using State = int;

  static constexpr int kSide = 300;
  static constexpr State kGoal = 190 * kSide + 180;
  static constexpr bool kReversible = true;

  static State Start() { return 130 * kSide + 140; }
  static State Goal() { return kGoal; }
  static std::string Text(State cell) { return std::to_string(cell); }
  bool UnitCosts() const { return !weighted; }
  Facts InstanceFacts() const { return facts; }

  static void ReverseMoves(State cell, auto from) {
    if (cell % kSide > 0) from(cell - 1);
    if (cell % kSide < kSide - 1) from(cell + 1);
    if (cell >= kSide) from(cell - kSide);
    if (cell < kSide * (kSide - 1)) from(cell + kSide);
  }

  void Moves(State cell, auto move) const {
    ReverseMoves(cell, [&](State next) { move(next, Cost{weighted ? 1 + next * 7 % 11 % 3 : 1}); });
  }

  static uint64_t StateCount() { return uint64_t{kSide} * kSide; }
  static uint64_t Rank(State cell) { return cell; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  static int LowerBound(State cell) {
    return std::abs(cell % kSide - kGoal % kSide) + std::abs(cell / kSide - kGoal / kSide);
  }

  static std::optional<Steps> Shortcut(State cell) {
    return LowerBound(cell) < 10 ? std::optional<Steps>(LowerBound(cell)) : std::nullopt;
  }

  void Leaps(State cell, auto leap) const {
    Moves(cell, [&](State next, Cost cost) { leap(next, cost, 1); });
  }
  static State Stride(State /*from*/, State to, State /*at*/) { return to; }

  struct Walker {
    State state() const { return at; }
    int bound() const { return LowerBound(at) / looseness; }

    int Branch(int most, auto visit) {
      const State from = at;
      int cut = kNothingCut;
      bool goes_on = true;
      ReverseMoves(from, [&](State next) {
        at = next;
        if (bound() > most) cut = std::min(cut, bound());
        if (bound() <= most && goes_on) goes_on = visit();
      });
      at = from;
      return cut;
    }

    State at;
    int looseness;
  };

  Walker WalkFrom(State cell) const { return {cell, walker_looseness}; }

  bool weighted = false;
  Facts facts = {};
  int walker_looseness = 1;
};

using TaggedField = Tagged<Field, Costs, Facts>;

TEST(Composing, NoAbilityCostsMuchWorkBesideAnyOthers) {
  for (const bool weighted : {false, true}) {
    std::vector<Found<TaggedField>> found;
    for (unsigned bits = 0; bits < kCombinations; ++bits) {
      TaggedField field = {{{weighted, FactsFromBits(bits)}}};
      field.facts.min_cost = 1;
      found.push_back(Solve(field));
      ASSERT_EQ(Length(found[bits].cost, found[bits].steps), Length(found[0].cost, found[0].steps));
      for (unsigned bit = 1; bit <= bits; bit *= 2) {
        EXPECT_LE(found[bits].expanded, 3 * found[bits & ~bit].expanded + 4096)
            << "weighted " << weighted << ", abilities " << bits << ", without " << bit;
      }
    }
    EXPECT_LT(3 * found.back().expanded, found.front().expanded);
  }
}

TEST(Composing, ABlindSearchTakesOverFromALooseWalker) {
  TaggedField field = {{{.facts = FactsFromBits(0), .walker_looseness = 4}}};
  const Found<TaggedField> blind = Solve(field);
  field.facts.walker = true;
  Budget budget({.expansions = 100'000'000});
  const SearchResult result = Search(field, "", budget);
  EXPECT_EQ(result.steps, blind.steps);
  EXPECT_STREQ(result.algorithm->name, "hashed-bfs");
}

// Turn over the top of a stack until it is sorted. With costs, a turn of over three costs 3, and
// any other 2.
template <bool kHasCosts>
struct Pancakes {
  using State = std::vector<int>;

  static constexpr bool kReversible = true;

  State Start() const { return start; }
  State Goal() const {
    State sorted(start.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    return sorted;
  }
  static std::string Text(const State& stack) { return absl::StrJoin(stack, " "); }
  Facts InstanceFacts() const { return facts; }

  static void Moves(const State& stack, auto move) {
    for (int count = 2; count <= std::ssize(stack); ++count) {
      State next = stack;
      std::reverse(next.begin(), next.begin() + count);
      if constexpr (kHasCosts) {
        move(next, Cost{count > 3 ? 3 : 2}, count);
      } else {
        move(next, count);
      }
    }
  }

  // A turn closes one gap at most.
  Steps LowerBound(const State& stack) const {
    Steps gaps = stack.back() == std::ssize(stack) - 1 ? 0 : 1;
    for (size_t at = 1; at < stack.size(); ++at) {
      gaps += std::abs(stack[at] - stack[at - 1]) > 1 ? 1 : 0;
    }
    return gaps / looseness;
  }

  State start;
  Facts facts = {.reversible = false};
  Steps looseness = 1;
};

template <typename P>
P Flipped(int size, const std::vector<int>& counts) {
  P puzzle;
  puzzle.start.resize(size);
  puzzle.start = puzzle.Goal();
  for (const int count : counts) std::reverse(puzzle.start.begin(), puzzle.start.begin() + count);
  return puzzle;
}

using PlainPancakes = Tagged<Pancakes<false>, Permutes<>, Facts>;
using CostlyPancakes = Tagged<Pancakes<true>, Costs, Permutes<>, Facts>;

template <typename P>
void CheckTagsAndAbilities(const std::vector<int>& scramble) {
  constexpr unsigned kFactCount = 4;
  std::vector<Found<P>> found;
  for (unsigned bits = 0; bits < 1U << kFactCount; ++bits) {
    P puzzle = Flipped<P>(8, scramble);
    puzzle.facts = {.reversible = (bits & 1) != 0,
                    .lower_bound = (bits & 2) != 0,
                    .permutes = (bits & 4) != 0,
                    .min_cost = (bits & 8) != 0 ? 1 : 0};
    found.push_back(Solve(puzzle));
    ASSERT_EQ(Length(found[bits].cost, found[bits].steps), Length(found[0].cost, found[0].steps));
    for (unsigned bit = 1; bit <= bits; bit *= 2) {
      EXPECT_LE(found[bits].expanded, 3 * found[bits & ~bit].expanded + 4096)
          << "facts " << bits << ", without " << bit;
    }
  }
}

TEST(Composing, NoTagCostsMuchWorkBesideAnyOthers) {
  std::mt19937 random(8);
  for (int length = 1; length <= 10; length += 3) {
    std::vector<int> scramble(length);
    for (int& count : scramble) count = 2 + static_cast<int>(random() % 7);
    CheckTagsAndAbilities<PlainPancakes>(scramble);
    CheckTagsAndAbilities<CostlyPancakes>(scramble);
  }
}

TEST(Composing, ASearchFromBothEndsTakesOverFromALooseBound) {
  auto puzzle = Flipped<PlainPancakes>(10, {5, 9, 3, 8, 7, 2, 10, 4, 6});
  puzzle.facts = {.lower_bound = false, .permutes = false};
  const Found<PlainPancakes> blind = Solve(puzzle);
  puzzle.facts.lower_bound = true;
  puzzle.looseness = 6;
  const Found<PlainPancakes> guided = Solve(puzzle);
  EXPECT_EQ(guided.steps, blind.steps);
  EXPECT_LT(guided.expanded, 2 * blind.expanded + 4096);
}

TEST(Composing, ABoundGuidesARowThatIsTooLongForTheTag) {
  Budget budget;
  const SearchResult result =
      Search(Flipped<PlainPancakes>(300, {17, 250, 90, 140, 33}), "", budget);
  EXPECT_EQ(result.steps, 5);
  EXPECT_STREQ(result.algorithm->name, "a-star");
  EXPECT_LT(budget.expanded(), 30);
}

TEST(Composing, AShortSearchComesBeforeTheModel) {
  for (const bool has_bound : {false, true}) {
    auto puzzle = Flipped<PlainPancakes>(240, {99});
    puzzle.facts.lower_bound = has_bound;
    internal::SearchProblemFor<PlainPancakes> problem(puzzle, puzzle.Start());
    Budget budget;
    EXPECT_EQ(internal::Search(problem, {}, budget).steps, 1);
    EXPECT_EQ(puzzle.puzzled_derived.model, nullptr);
  }
}

TEST(Composing, SpheresAndALooseBoundWorkTogether) {
  auto puzzle = Flipped<PlainPancakes>(12, {5, 9, 3, 12, 7, 2, 10, 4});
  const Found<PlainPancakes> by_tight_bound = Solve(puzzle);
  puzzle.looseness = 3;
  const Found<PlainPancakes> by_both = Solve(puzzle);
  puzzle.facts.lower_bound = false;
  const Found<PlainPancakes> by_spheres = Solve(puzzle);
  EXPECT_EQ(by_both.moves, by_tight_bound.moves);
  EXPECT_EQ(by_both.moves, by_spheres.moves);
  EXPECT_LT(by_both.expanded, 3 * by_spheres.expanded + 20'000);
}

// Swap neighbours until eight like labels have moved four places to the left.
struct Swaps {
  using State = std::vector<int>;

  static constexpr bool kReversible = true;

  static State WithBlockAt(int place) {
    State row(40);
    std::fill_n(row.begin() + place, 8, 1);
    return row;
  }

  static State Start() { return WithBlockAt(4); }
  static State Goal() { return WithBlockAt(0); }
  static std::string Text(const State& row) { return absl::StrJoin(row, ""); }

  static void Moves(const State& row, auto move) {
    for (size_t place = 1; place < row.size(); ++place) {
      State next = row;
      std::swap(next[place - 1], next[place]);
      move(next, place);
    }
  }
};

TEST(Composing, TheTagCostsLittleWhereMostOrdersOfMovesMeet) {
  const auto plain = Solve(Swaps());
  const auto tagged = Solve(Tagged<Swaps, Permutes<>>());
  EXPECT_EQ(tagged.steps, 32);
  EXPECT_EQ(tagged.moves, plain.moves);
  EXPECT_LT(tagged.expanded, plain.expanded + 4096);
}

TEST(Composing, TablesBoundTheCostWhereNoMoveIsFree) {
  auto puzzle = Flipped<CostlyPancakes>(9, {5, 9, 3, 8, 7, 2, 6, 4, 9});
  puzzle.facts = {.reversible = false, .lower_bound = false, .permutes = false};
  const Found<CostlyPancakes> blind = Solve(puzzle);
  puzzle.facts = {.reversible = false, .lower_bound = false, .min_cost = 2};
  const Found<CostlyPancakes> by_tables = Solve(puzzle, "a-star");
  EXPECT_EQ(Length(by_tables.cost, by_tables.steps), Length(blind.cost, blind.steps));
  EXPECT_LT(10 * by_tables.expanded, blind.expanded);
  EXPECT_LT(2 * Solve(puzzle).expanded, blind.expanded);
}

TEST(Composing, ASearchByCostGoesOnWhenMemoryRunsOut) {
#if defined(__SANITIZE_ADDRESS__) || defined(_GLIBCXX_TSAN)
  GTEST_SKIP() << "these states are on the heap, whose sanitizer's memory counts against the limit";
#endif
  auto puzzle = Flipped<CostlyPancakes>(8, {5, 3, 8, 7, 2, 6});
  puzzle.facts.permutes = false;
  Budget tight({.memory = 200'000});
  const SearchResult result = Search(puzzle, "", tight);
  EXPECT_STREQ(result.algorithm->name, "depth-first");
  EXPECT_EQ(result.cost, Solve(puzzle).cost);
}

// One leap along a line.
struct Desert {
  using State = int64_t;

  static State Start() { return 0; }
  State Goal() const { return width; }
  static std::string Text(State at) { return std::to_string(at); }
  static void Moves(State at, auto move) { move(at + 1, Cost{2}); }
  static Steps LowerBound(State /*at*/) { return 0; }
  void Leaps(State at, auto leap) const { leap(width, Cost{2 * (width - at)}, width - at); }
  static State Stride(State /*from*/, State /*to*/, State at) { return at + 1; }

  int64_t width;
};

TEST(Composing, ALeapMayHaveMoreStepsThanFitIn32Bits) {
  for (const Steps width : {Steps{4'294'967'295}, Steps{5'000'000'000}}) {
    for (const char* strategy : {"", "depth-first"}) {
      Budget budget;
      const SearchResult result = Search(Tagged<Desert, Costs>{{width}}, strategy, budget, 0);
      EXPECT_EQ(result.length(), Length(2 * width, width));
    }
  }
}

// Its name, parameters and abilities come from a description, as they would for a script's rules.
struct Described {
  // Equal pairs may be the other way round, so they play other moves.
  struct State {
    bool operator==(const State& other) const {
      return std::minmax(a, b) == std::minmax(other.a, other.b);
    }
    template <typename H>
    friend H AbslHashValue(H hash, const State& state) {
      return H::combine(std::move(hash), state.a + state.b);
    }

    int a = 0;
    int b = 0;
  };

  // NOLINTBEGIN(readability-identifier-naming)
  static inline const char* kName = "";
  static constexpr char kSummary[] = "Count up";
  static constexpr char kExample[] = "";
  // NOLINTEND(readability-identifier-naming)
  static inline std::vector<const char*> parameter_names;
  static inline Facts facts;

  void Parameters(auto declare) {
    for (size_t at = 0; at < parameter_names.size(); ++at) {
      declare(parameter_names[at], values[at], Bounds{0, 9}, "a number");
    }
  }

  static Facts InstanceFacts() { return facts; }
  static State Start() { return {}; }
  bool IsGoal(State pair) const { return pair.a + pair.b == values[0]; }
  static std::string Text(State pair) { return absl::StrCat(pair.a, ",", pair.b); }
  static Steps LowerBound(State /*pair*/) { throw std::logic_error("it has no bound"); }
  static void Moves(State pair, auto move) {
    if (pair.a < 5) move(State{pair.a + 1, pair.b}, "a");
    if (pair.b < 5) move(State{pair.a, pair.b + 1}, "b");
  }

  std::array<int, 8> values = {};
};

const internal::Solver& LoadDescribed() {
  Described::kName = "counter";
  Described::parameter_names = {"sum"};
  Described::facts = {.lower_bound = false};
  return internal::SolverFor<Described, Facts>();
}

TEST(Composing, ParametersAndAbilitiesMayBeKnownOnlyOnLoading) {
  const internal::Solver& solver = LoadDescribed();
  EXPECT_STREQ(solver.name, "counter");
  EXPECT_FALSE(solver.Has("lower-bound"));
  Budget budget;
  EXPECT_EQ(MakeInstance(solver, {{"sum", "7"}}).value()->Solve({}, budget).steps, 7);
}

TEST(Laws, EqualStatesHaveEqualTexts) {
  const internal::Solver& solver = LoadDescribed();
  const std::unique_ptr<internal::Instance> instance = MakeInstance(solver, {}).value();
  Budget budget;
  const std::unique_ptr<internal::NumberedGraph> graph = instance->NumberStates(budget);
  const internal::Neighbourhood nearby(*graph);
  const internal::Finding finding =
      internal::CheckEquality({solver, {}, true, *instance, *graph, nearby, nullptr});
  EXPECT_THAT(finding.fault, ::testing::StartsWith(R"("1,0" and "0,1" are equal by ==; )"));
  EXPECT_THAT(finding.fault, ::testing::EndsWith("the tag Symmetric"));
}

}  // namespace
}  // namespace puzzled::testing
