// A census that is large enough to be packed keeps to its memory.

#include <algorithm>
#include <string>
#include <vector>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

// Flips any one of so many bits.
struct Hypercube {
  static constexpr bool kReversible = true;
  using State = uint64_t;

  int bits = 0;
  uint64_t step = 1;  // With several bits set, no few bits tell the states apart.

  static State Start() { return 0; }
  static bool IsGoal(State /*state*/) { return false; }
  void Moves(State state, auto move) const {
    for (int bit = 0; bit < bits; ++bit) move(state ^ step << bit);
  }
  static std::string Text(State state) { return std::to_string(state); }
};

std::vector<uint64_t> Binomials(int n) {
  std::vector<uint64_t> row = {1};
  for (int k = 0; k < n; ++k) row.push_back(row.back() * (n - k) / (k + 1));
  return row;
}

TEST(Census, KeepsToItsMemoryAndReportsOnlyWholeLayers) {
  const Hypercube cube = {20, (uint64_t{1} << 32) + 1};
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
      EXPECT_EQ(census.farthest, std::vector<std::string>{std::to_string(0xF'FFFF'000F'FFFF)});
    }
  }
  EXPECT_GT(finished, 0);
  EXPECT_GT(gave_up, 1);
}

TEST(Census, TakesLessMemoryWhereTheStatesDifferInFewBits) {
  const auto peak_of = [](const Hypercube& cube) {
    Budget budget;
    std::vector<uint64_t> layers;
    const auto add = [&](uint64_t states) { layers.push_back(states); };
    Explore(internal::PuzzleGraph(cube), nullptr, add, budget);
    EXPECT_EQ(layers, Binomials(cube.bits));
    return budget.memory().peak();
  };
  const uint64_t hashed = peak_of({21, (uint64_t{1} << 32) + 1});
  EXPECT_LT(3 * peak_of({21, 1 << 9}), 2 * hashed);
}

}  // namespace
}  // namespace puzzled::testing
