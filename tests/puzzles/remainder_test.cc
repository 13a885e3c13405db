#include "plugins/remainder/remainder.h"

#include <random>
#include <set>

#include "absl/strings/str_join.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using Wide = __int128_t;

// The oracle keeps the value modulo K * M, so it does not rest on the argument for 2K states.
struct Arithmetic {
  static Wide Mod(Wide value, Wide modulus) { return (value % modulus + modulus) % modulus; }

  Wide Apply(Wide value, char op) const {
    if (op == '%') return Mod(value, m);
    if (op == '*') return Mod(value * m, Wide{k} * m);
    return Mod(op == '+' ? value + m : value - m, Wide{k} * m);
  }
  bool IsGoal(Wide value) const { return Mod(value, k) == Mod(Wide{n} + 1, k); }

  // Empty if there is no way.
  std::vector<Remainder::State> FirstShortestPath() const {
    const NaiveSearch naive(Mod(n, Wide{k} * m), [&](Wide value) {
      return std::vector{Apply(value, '+'), Apply(value, '-'), Apply(value, '*'),
                         Apply(value, '%')};
    });
    std::vector<Remainder::State> path;
    for (const Wide goal : naive.states()) {
      if (!IsGoal(goal)) continue;
      for (const Wide value : naive.PathTo(goal)) {
        path.push_back({static_cast<uint32_t>(value % k), static_cast<uint32_t>(value % m)});
      }
      break;
    }
    return path;
  }

  Remainder Rules() const { return Prepared(Remainder{.n = n, .k = k, .m = m}); }

  int64_t n, k, m;
};

std::string Operators(const Arithmetic& sum) { return absl::StrJoin(Solve(sum.Rules()).moves, ""); }

TEST(Remainder, AvoidsTheUsualMistakes) {
  EXPECT_EQ(Operators({-1, 12, 10}), "*+");
  EXPECT_EQ(Operators({5, 5, 2}), "%");
  EXPECT_EQ(Operators({-5, 5, 2}), "%");
  EXPECT_EQ(Operators({1, 2, 1}), "+");
  EXPECT_EQ(Solve(Arithmetic{2, 2, 2}.Rules()).steps, kNoPath);
}

TEST(Remainder, EveryStrategyAgreesWithNaiveSearchOnEverySmallCase) {
  for (int n = -20; n <= 20; ++n) {
    for (int k = 2; k <= 20; ++k) {
      for (int m = 1; m <= 22; ++m) {
        const Arithmetic sum = {n, k, m};
        ASSERT_TRUE(AllStrategiesFind(sum.Rules(), sum.FirstShortestPath()))
            << n << " " << k << " " << m;
      }
    }
  }
}

TEST(Remainder, EveryStrategyAgreesWithNaiveSearchOnRandomCases) {
  std::mt19937_64 random(4);
  for (int i = 0; i < 600; ++i) {
    const int64_t factor = i % 3 == 0 ? 1 + static_cast<int64_t>(random() % 12) : 1;
    const Arithmetic sum = {
        static_cast<int64_t>(random()) >> random() % 64,
        factor * static_cast<int64_t>(2 + random() % (i % 100 == 0 ? 50'000 : 1000)),
        factor * static_cast<int64_t>(1 + random() % (i % 2 == 0 ? 1000 : 50'000'000))};
    ASSERT_TRUE(AllStrategiesFind(sum.Rules(), sum.FirstShortestPath()))
        << sum.n << " " << sum.k << " " << sum.m;
  }
}

TEST(Remainder, ReverseMovesMirrorMoves) {
  for (int k = 2; k <= 24; ++k) {
    for (int m = 1; m <= 30; ++m) {
      const Remainder rules = Arithmetic{7, k, m}.Rules();
      std::set<std::pair<uint64_t, uint64_t>> forwards, backwards;
      for (uint64_t rank = 0; rank < rules.StateCount(); ++rank) {
        const Remainder::State state = rules.Unrank(rank);
        if (rules.Rank(state) != rank) continue;
        rules.Moves(state, [&](auto next, char) { forwards.emplace(rank, rules.Rank(next)); });
        rules.ReverseMoves(state, [&](auto from) { backwards.emplace(rules.Rank(from), rank); });
      }
      ASSERT_EQ(forwards, backwards) << k << " " << m;
    }
  }
}

TEST(Remainder, SolvesTheLargestNumbersWithoutVisitingThemAll) {
  using Limits = std::numeric_limits<int64_t>;
  for (const Arithmetic sum :
       {Arithmetic{Limits::max(), 999'999'937, 3},
        Arithmetic{Limits::min(), 1'000'000'000, 999'999'937}, Arithmetic{12'345, 1'000'000'000, 2},
        Arithmetic{Limits::max(), 2, 1'000'000'000}}) {
    const Found<Remainder> found = Solve(sum.Rules());
    Wide value = sum.n;
    for (const std::string& move : found.moves) value = sum.Apply(value, move[0]);
    EXPECT_TRUE(sum.IsGoal(value)) << sum.n << " " << sum.k << " " << sum.m;
    EXPECT_LT(found.expanded, 2'000'000);
  }
  const Found<Remainder> none = Solve(Arithmetic{2, 1'000'000'000, 2}.Rules());
  EXPECT_EQ(none.steps, kNoPath);
  EXPECT_EQ(none.expanded, 0);
}

}  // namespace
}  // namespace puzzled::testing
