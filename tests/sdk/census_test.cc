// Counts the states of puzzles that are large enough to be packed, against plain search.

#include <array>
#include <tuple>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

// Walks over a cube of 32 by 32 by 32 points, which are written as `Writing` does. Unless it is
// reversible it steps forwards only, and wraps round, so a move may lead to any earlier layer.
template <typename Writing, bool kCanUndo>
struct Lattice {
  static constexpr bool kReversible = kCanUndo;
  static constexpr int kSide = 32;
  using State = decltype(Writing::Write({}));
  using Point = std::array<int, 3>;

  static State Start() { return Writing::Write({0, 0, 0}); }
  static bool IsGoal(const State& /*state*/) { return false; }

  static void Moves(const State& state, auto move) {
    for (int axis = 0; axis < 3; ++axis) {
      for (const int step : {1, kCanUndo ? -1 : 3}) {
        Point point = Writing::Read(state);
        point[axis] = kCanUndo ? point[axis] + step : (point[axis] + step) % kSide;
        if (point[axis] >= 0 && point[axis] < kSide) move(Writing::Write(point));
      }
    }
  }

  static std::string Text(const State& state) {
    const Point point = Writing::Read(state);
    return absl::StrCat(point[0], ",", point[1], ",", point[2]);
  }
};

using Point = std::array<int, 3>;

struct AsInteger {
  static uint16_t Write(Point at) { return at[0] | at[1] << 5 | at[2] << 10; }
  static Point Read(uint16_t state) { return {state & 31, state >> 5 & 31, state >> 10}; }
};

template <size_t kSize>
struct AsArray {
  using State = std::array<int, kSize>;
  static State Write(Point at) {
    State state = {at[0], at[1]};
    state.back() = at[2];
    return state;
  }
  static Point Read(const State& state) { return {state[0], state[1], state.back()}; }
};

struct AsTupleWithPadding {
  using State = std::tuple<int8_t, int64_t, int16_t>;
  static State Write(Point at) { return {at[0], at[1], at[2]}; }
  static Point Read(const State& state) {
    const auto [x, y, z] = state;
    return {+x, static_cast<int>(y), z};
  }
};

// Far from the start it grows by `kGrowth` items, and its first item no longer fits in a byte.
template <size_t kGrowth>
struct AsGrowingVector {
  static std::vector<int> Write(Point at) {
    std::vector<int> state = {-at[0] - (at[0] + at[1] + at[2] > 60 ? 32'000 : 0), at[1], at[2]};
    if (at[0] + at[1] + at[2] > 75) state.resize(3 + kGrowth);
    return state;
  }
  static Point Read(const std::vector<int>& state) { return {-state[0] % 32, state[1], state[2]}; }
};

struct AsString {
  static std::string Write(Point at) {
    return absl::StrCat(std::string(at[0], 'x'), std::string(at[1], '\xFF'), std::string(at[2], 0));
  }
  static Point Read(const std::string& state) {
    const auto count = [&](char c) { return static_cast<int>(std::ranges::count(state, c)); };
    return {count('x'), count('\xFF'), count(0)};
  }
};

std::vector<uint64_t> NaiveLayers(const auto& lattice) {
  const auto successors = [&](uint16_t state) {
    std::vector<uint16_t> next;
    lattice.Moves(state, [&](uint16_t to) { next.push_back(to); });
    return next;
  };
  return NaiveSearch(lattice.Start(), successors).Layers();
}

template <typename Writing>
void CheckCensus() {
  const std::vector<uint64_t> both_ways = NaiveLayers(Lattice<AsInteger, true>());
  const std::vector<uint64_t> one_way = NaiveLayers(Lattice<AsInteger, false>());
  for (const uint32_t threads : {1, 3}) {
    EXPECT_EQ(Layers(Lattice<Writing, true>(), "", threads), both_ways);
    EXPECT_EQ(Layers(Lattice<Writing, false>(), "", threads), one_way);
  }
}

TEST(Census, OfIntegers) { CheckCensus<AsInteger>(); }
TEST(Census, OfShortArrays) { CheckCensus<AsArray<3>>(); }
TEST(Census, OfLongArrays) { CheckCensus<AsArray<11>>(); }
TEST(Census, OfTuplesWithPadding) { CheckCensus<AsTupleWithPadding>(); }
TEST(Census, OfStrings) { CheckCensus<AsString>(); }
TEST(Census, OfVectorsThatOutgrowTheirRecords) { CheckCensus<AsGrowingVector<20>>(); }
TEST(Census, OfVectorsThatOutgrowAnyRecord) { CheckCensus<AsGrowingVector<600>>(); }

// Flips any one of so many bits.
struct Hypercube {
  static constexpr bool kReversible = true;
  using State = uint32_t;

  int bits = 0;

  static State Start() { return 0; }
  static bool IsGoal(State /*state*/) { return false; }
  void Moves(State state, auto move) const {
    for (int bit = 0; bit < bits; ++bit) move(state ^ 1U << bit);
  }
  static std::string Text(State state) { return std::to_string(state); }
};

std::vector<uint64_t> Binomials(int n) {
  std::vector<uint64_t> row = {1};
  for (int k = 0; k < n; ++k) row.push_back(row.back() * (n - k) / (k + 1));
  return row;
}

TEST(Census, KeepsToItsMemoryAndReportsOnlyWholeLayers) {
  const Hypercube cube = {20};
  const std::vector<uint64_t> expected = Binomials(cube.bits);
  int finished = 0;
  int gave_up = 0;
  for (const uint64_t mebibytes : {1, 8, 10, 14, 32}) {
    Budget budget({.memory = mebibytes << 20, .threads = mebibytes == 10 ? 1U : 3U});
    std::vector<uint64_t> layers;
    const auto add = [&](uint64_t states) { layers.push_back(states); };
    const internal::Census census =
        Explore(internal::PuzzleGraph(cube), nullptr, add, budget).value();
    EXPECT_LE(budget.memory().peak(), mebibytes << 20);
    ASSERT_LE(layers.size(), expected.size());
    EXPECT_TRUE(std::equal(layers.begin(), layers.end(), expected.begin())) << mebibytes;
    if (budget.stopped()) {
      ++gave_up;
      EXPECT_EQ(budget.stop(), Budget::Stop::kMemory);
    } else {
      ++finished;
      EXPECT_EQ(layers, expected);
      EXPECT_EQ(census.farthest, std::vector<std::string>{"1048575"});
    }
  }
  EXPECT_GT(finished, 0);
  EXPECT_GT(gave_up, 1);
}

}  // namespace
}  // namespace puzzled::testing
