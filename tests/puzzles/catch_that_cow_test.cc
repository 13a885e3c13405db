#include "plugins/catch-that-cow/catch_that_cow.h"

#include <random>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

constexpr int64_t kMaxPlace = 1'000'000'000'000'000'000;

NaiveSearch<int64_t> SearchFrom(int64_t from, int64_t ceiling) {
  return {from, [&](int64_t x) {
            std::vector<int64_t> next = {x - 1, x + 1, 2 * x};
            std::erase_if(next, [&](int64_t y) { return y < 0 || y > ceiling; });
            return next;
          }};
}

using Cow = internal::Costing<CatchThatCow>;

Cow Between(int64_t from, int64_t to) { return Prepared(Cow{{from, to}}); }

TEST(CatchThatCow, AvoidsTheUsualMistakes) {
  EXPECT_EQ(Solve(Between(5, 17)).steps, 4);
  EXPECT_EQ(Solve(Between(17, 5)).steps, 12);
  EXPECT_EQ(Solve(Between(4, 7)).moves, (std::vector<std::string>{"*2", "-1"}));
  EXPECT_EQ(Solve(Between(0, 4)).steps, 3);
}

TEST(CatchThatCow, AgreesWithNaiveSearchOnEverySmallPair) {
  for (int64_t from = 0; from <= 200; ++from) {
    const auto naive = SearchFrom(from, 2000);
    for (int64_t to = 0; to <= 400; ++to) {
      ASSERT_EQ(Solve(Between(from, to)).states, naive.PathTo(to)) << from << " " << to;
      // A search with no ceiling doubles its work with each step.
      if (from > 30 || to > 60 || naive.Distance(to) > 12) continue;
      ASSERT_TRUE(AllStrategiesFind(Between(from, to), naive.PathTo(to))) << from << " " << to;
    }
  }
}

TEST(CatchThatCow, AgreesWithNaiveSearchAcrossTheJudgesRange) {
  std::mt19937_64 random(2);
  for (const int scale : {10, 1000, 100'000}) {
    const auto from = static_cast<int64_t>(random() % scale);
    const auto naive = SearchFrom(from, 250'000);
    for (int64_t to = 0; to <= 100'000; ++to) {
      ASSERT_EQ(Between(from, to).Shortcut(from), naive.Distance(to)) << from << " " << to;
    }
  }
}

TEST(CatchThatCow, HugeDistancesAreOneMoreThanTheNearestNeighbours) {
  std::mt19937_64 random(3);
  for (int i = 0; i < 100'000; ++i) {
    const auto to = static_cast<int64_t>(random() % kMaxPlace >> random() % 60);
    const auto x = static_cast<int64_t>(1 + (random() % kMaxPlace >> random() % 60));
    const CatchThatCow cow = Between(x, to);
    const Steps nearest = std::min(
        {cow.Shortcut(x - 1).value(), cow.Shortcut(x + 1).value(), cow.Shortcut(2 * x).value()});
    ASSERT_EQ(cow.Shortcut(x), x == to ? 0 : nearest + 1) << x << " " << to;
  }
}

TEST(CatchThatCow, WithCostsAgreesWithRelaxingEveryMove) {
  using internal::Length;
  constexpr int64_t kCeiling = 100;
  for (const auto& [walk, teleport] : {std::pair{1, 0}, {0, 1}, {2, 2}, {3, 2}, {1, 7}, {5, 1}}) {
    for (int64_t from = 0; from <= 20; ++from) {
      std::vector<Length> ways(kCeiling + 1, internal::kNoWay);
      ways[from] = {};
      for (int64_t round = 0; round < kCeiling * kCeiling; ++round) {
        const int64_t x = round % kCeiling;
        for (const auto& [y, cost] : {std::pair{x - 1, walk}, {x + 1, walk}, {2 * x, teleport}}) {
          if (y >= 0 && y <= kCeiling) ways[y] = std::min(ways[y], ways[x] + Length::OfMove(cost));
        }
      }
      for (int64_t to = 0; to <= 40; ++to) {
        const Cow cow = {{from, to, walk, teleport}};
        const auto found = Solve(cow);
        ASSERT_EQ((Length{found.cost, found.steps}), ways[to]) << from << " " << to << " " << walk;
        ASSERT_EQ(cow.LowerBound(from), ways[to].cost);
      }
    }
  }
}

TEST(CatchThatCow, TakesBothEndsUpToTheLimit) {
  EXPECT_EQ(Solve(Between(kMaxPlace, 0)).steps, kMaxPlace);
  EXPECT_EQ(Solve(Between(1, int64_t{1} << 59)).steps, 59);
  const Found<Cow> found = Solve(Between(0, kMaxPlace));
  EXPECT_EQ(found.states.back(), kMaxPlace);
  EXPECT_EQ(found.expanded, 0);
  EXPECT_EQ(Refusal<CatchThatCow>("-1 5"),
            "from: -1 is out of range: it must be from 0 to 1000000000000000000");
}

}  // namespace
}  // namespace puzzled::testing
