// Holds searches that are large enough to be packed to plain search, for each kind of state.

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "puzzled/internal/count/count.h"
#include "puzzled/internal/play/analysis.h"
#include "puzzled/internal/play/hints.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using Point = std::array<int, 3>;

constexpr int kSide = 48;

// Walks over a cube of points, which are written as `Writing` does, to the far corner. Unless it is
// reversible it steps forwards only, and wraps round, so a move may lead to any earlier layer.
template <typename Writing>
struct Lattice {
  using State = decltype(Writing::Write({}));

  static constexpr bool kReversible = true;

  static State Start() { return Writing::Write({2, 0, 1}); }
  static State Goal() { return Writing::Write({kSide - 2, kSide - 2, kSide - 2}); }
  Facts InstanceFacts() const { return facts; }

  void Moves(const State& state, auto move) const {
    for (int axis = 0; axis < 3; ++axis) {
      for (const int step : {1, facts.reversible ? -1 : 3}) {
        Point point = Writing::Read(state);
        point[axis] = facts.reversible ? point[axis] + step : (point[axis] + step) % kSide;
        if (point[axis] >= 0 && point[axis] < kSide) move(Writing::Write(point));
      }
    }
  }

  static std::string Text(const State& state) {
    const Point point = Writing::Read(state);
    return absl::StrCat(point[0], ",", point[1], ",", point[2]);
  }

  // The first two axes play alike.
  static State Canonical(const State& state) {
    const Point point = Writing::Read(state);
    return Writing::Write({std::min(point[0], point[1]), std::max(point[0], point[1]), point[2]});
  }

  Facts facts = {};
};

// Its bits that vary are not in one row.
struct AsInteger {
  static uint32_t Write(Point at) { return at[0] | at[1] << 6 | at[2] << 20; }
  static Point Read(uint32_t state) {
    const auto bits = static_cast<int>(state);
    return {bits & 63, bits >> 6 & 63, bits >> 20};
  }
};

struct AsTupleWithPadding {
  using State = std::tuple<int8_t, int64_t, std::array<int, 7>>;
  static State Write(Point at) {
    return {static_cast<int8_t>(at[0]), at[1] * 0x0101'0101'0101, {0, 0, 0, 0, at[2]}};
  }
  static Point Read(const State& state) {
    const auto& [x, y, z] = state;
    return {+x, static_cast<int>(y & 63), z[4]};
  }
};

// Far from the start it grows, and its first item no longer fits in a byte.
struct AsGrowingVector {
  static std::vector<int> Write(Point at) {
    const int sum = at[0] + at[1] + at[2];
    std::vector<int> state = {sum > 80 ? -at[0] - 1000 * kSide : at[0], at[1], at[2]};
    if (sum > 100) state.resize(sum > 130 ? 600 : 20);
    return state;
  }
  static Point Read(const std::vector<int>& state) {
    return {std::abs(state[0]) % kSide, state[1], state[2]};
  }
};

struct AsNestedStrings {
  using State = std::vector<std::string>;
  static State Write(Point at) {
    return {std::string(at[0], 'x'), std::string(at[1], '\xFF'), std::string(at[2], '\0')};
  }
  static Point Read(const State& state) {
    const auto size = [&](int index) { return static_cast<int>(state[index].size()); };
    return {size(0), size(1), size(2)};
  }
};

template <typename Writing>
using LatticePuzzle = internal::Tagged<Lattice<Writing>, Facts, Symmetric>;

// What plain search finds.
struct Expected {
  explicit Expected(bool reversible) {
    using Rules = Lattice<AsInteger>;
    const Rules rules = {{.reversible = reversible}};
    const auto successors = [&](uint32_t state) {
      std::vector<uint32_t> next;
      rules.Moves(state, [&](uint32_t to) { next.push_back(to); });
      return next;
    };
    const NaiveSearch naive(Rules::Start(), successors);
    layers = naive.Layers();
    for (const uint32_t state : naive.PathTo(Rules::Goal())) moves.push_back(Rules::Text(state));
    moves.erase(moves.begin());
  }

  std::vector<uint64_t> layers;
  std::vector<std::string> moves;
};

template <typename Writing>
void CheckSearches() {
  for (const bool reversible : {true, false}) {
    const Expected expected(reversible);
    LatticePuzzle<Writing> puzzle;
    for (const bool symmetric : {false, true}) {
      SCOPED_TRACE(absl::StrCat("reversible ", reversible, ", symmetric ", symmetric));
      puzzle.facts = {.reversible = reversible, .symmetric = symmetric, .counts_classes = false};
      const auto alone = Solve(puzzle, "hashed-bfs");
      const auto shared = Solve(puzzle, "hashed-bfs", 3);
      EXPECT_EQ(alone.moves, expected.moves);
      EXPECT_EQ(shared.moves, expected.moves);
      EXPECT_EQ(shared.expanded, alone.expanded);
      if (reversible) {
        EXPECT_EQ(Solve(puzzle, "bidirectional-bfs", 2).moves, expected.moves);
      }
    }
    EXPECT_EQ(Layers(puzzle, "", reversible ? 1 : 3), expected.layers);
  }
}

TEST(PackedSearch, OfIntegers) { CheckSearches<AsInteger>(); }
TEST(PackedSearch, OfTuplesWithPadding) { CheckSearches<AsTupleWithPadding>(); }
TEST(PackedSearch, OfVectorsThatOutgrowTheirRecords) { CheckSearches<AsGrowingVector>(); }
TEST(PackedSearch, OfNestedStrings) { CheckSearches<AsNestedStrings>(); }

// With no list of goals, a count goes by layers and a hint by one map.
TEST(PackedSearch, CountsHintsAndAnalyses) {
  using Puzzle = LatticePuzzle<AsNestedStrings>;
  // 135! / (44! 46! 45!)
  constexpr char kSolutions[] = "153761529222817730974230133011849300847961560247157004328880000";
  for (const bool symmetric : {false, true}) {
    internal::InstanceFor<Puzzle> instance;
    internal::InstanceFor<Puzzle>::PuzzleOf(instance).facts = {.goals = false,
                                                               .symmetric = symmetric};
    Budget budget({.threads = 3});
    const internal::Analysis analysis = Analyze(instance, budget);
    EXPECT_EQ(analysis.solutions, kSolutions);
    EXPECT_EQ(analysis.best_first_moves, 3);
    EXPECT_EQ(analysis.states, kSide * kSide * (symmetric ? kSide + 1 : 2 * kSide) / 2);
    EXPECT_EQ(analysis.dead_ends, 0);
    EXPECT_EQ(analysis.farthest.value().state, "0,0,0");

    const std::unique_ptr<internal::NumberedGraph> graph = instance.NumberStates(budget);
    std::vector<Steps> remaining;
    for (const internal::LegalMove& legal :
         internal::HintMaker(*graph, 0, budget).Make(nullptr).moves) {
      remaining.push_back(legal.remaining.length.steps);
    }
    EXPECT_EQ(remaining, (std::vector<Steps>{134, 134, 134, 136, 136}));
  }
}

TEST(Packing, GivesBackEveryValueAndTellsThemApart) {
  using State = std::tuple<std::vector<int64_t>, std::optional<std::string>, std::vector<bool>,
                           std::vector<std::pair<uint16_t, std::vector<uint32_t>>>>;
  std::vector<State> states = {{}, {{}, "", {}, {}}, {{}, std::string(300, 0), {true, false}, {}}};
  for (uint16_t bit = 0; bit < 64; ++bit) {
    for (const uint64_t near : {0, 1, 254, 255, 256}) {
      const uint64_t number = (uint64_t{1} << bit) - 1 + near;
      const auto both = std::vector{static_cast<int64_t>(number), static_cast<int64_t>(~number)};
      states.push_back({both, {}, {}, {{bit, {static_cast<uint32_t>(number)}}}});
    }
  }
  for (const State& state : states) {
    const internal::Record record = internal::RecordOf(state, 1);
    ASSERT_EQ(internal::Unpacked<State>(record.data()), state);
    for (const State& other : states) {
      ASSERT_EQ(internal::IsPackedAs(other, record.data()), other == state);
    }
  }
}

}  // namespace
}  // namespace puzzled::testing
