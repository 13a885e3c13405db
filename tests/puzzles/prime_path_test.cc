#include "plugins/prime-path/prime_path.h"

#include <numeric>
#include <random>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

bool IsPrimeByDivision(uint64_t n) {
  for (uint64_t divisor = 2; divisor * divisor <= n; ++divisor) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

std::vector<uint64_t> NextPrimes(uint64_t prime) {
  std::vector<uint64_t> next;
  const std::string digits = std::to_string(prime);
  for (size_t place = 0; place < digits.size(); ++place) {
    for (std::string changed = digits; const char digit : std::string("0123456789")) {
      changed[place] = digit;
      const uint64_t number = std::stoull(changed);
      if (changed[0] != '0' && number != prime && IsPrimeByDivision(number)) next.push_back(number);
    }
  }
  return next;
}

// The primes of one length, each with its neighbours.
std::map<uint64_t, std::vector<uint64_t>> Graph(uint64_t least) {
  std::map<uint64_t, std::vector<uint64_t>> graph;
  for (uint64_t n = least; n < 10 * least; ++n) {
    if (IsPrimeByDivision(n)) graph[n] = NextPrimes(n);
  }
  return graph;
}

PrimePath Between(uint64_t from, uint64_t to) {
  return Prepared(PrimePath{.from = from, .to = to});
}

TEST(Primality, AgreesWithDivision) {
  for (uint64_t n = 0; n < 300'000; ++n) {
    ASSERT_EQ(primality::IsPrime(n), IsPrimeByDivision(n)) << n;
  }
  for (uint64_t n = 999'999'999'000; n < 1'000'000'000'000; ++n) {
    ASSERT_EQ(primality::IsPrime(n), IsPrimeByDivision(n)) << n;
  }
}

TEST(Primality, SeesThroughStrongPseudoprimes) {
  // Each passes for more of the first prime bases than any smaller composite (OEIS A014233).
  for (const uint64_t n :
       std::initializer_list<uint64_t>{1373653, 25326001, 3215031751, 2152302898747, 3474749660383,
                                       341550071728321, 3825123056546413051}) {
    EXPECT_FALSE(primality::IsPrime(n)) << n;
  }
  EXPECT_FALSE(primality::IsPrime(uint64_t{999'999'937} * 999'999'937));
  EXPECT_TRUE(primality::IsPrime(999'999'999'999'999'989));
  EXPECT_TRUE(primality::IsPrime(407521));  // These two divide a base.
  EXPECT_TRUE(primality::IsPrime(299210837));
}

TEST(PrimePath, ShowsTheProblemsOwnExample) {
  EXPECT_EQ(Solve(Between(1033, 8179)).states,
            (std::vector<uint64_t>{1033, 1733, 3733, 3739, 3779, 8779, 8179}));
}

TEST(PrimePath, AgreesWithNaiveSearchOnEveryPairOfUpToFourDigits) {
  // The greatest distances are OEIS A353737, less one.
  for (const auto& [least, greatest] : {std::pair{1, 1}, {10, 3}, {100, 6}, {1000, 8}}) {
    const auto graph = Graph(least);
    Steps farthest = 0;
    for (const auto& start : graph) {
      const NaiveSearch naive(start.first, [&](uint64_t prime) { return graph.at(prime); });
      for (const auto& [goal, unused] : graph) {
        ASSERT_EQ(Solve(Between(start.first, goal)).states, naive.PathTo(goal));
        farthest = std::max(farthest, naive.Distance(goal));
      }
    }
    EXPECT_EQ(farthest, greatest);
  }
}

TEST(PrimePath, EveryStrategyAgreesWithNaiveSearch) {
  std::mt19937_64 random(1);
  for (const auto& [least, starts] : {std::pair{1, 4}, {10, 20}, {1000, 40}, {10000, 2}}) {
    const auto graph = Graph(least);
    const auto any_prime = [&] {
      return std::next(graph.begin(), static_cast<int>(random() % graph.size()))->first;
    };
    for (int i = 0; i < starts; ++i) {
      const uint64_t from = any_prime();
      const NaiveSearch naive(from, [&](uint64_t prime) { return graph.at(prime); });
      for (int j = 0; j < 15; ++j) {
        const uint64_t to = any_prime();
        ASSERT_TRUE(AllStrategiesFind(Between(from, to), naive.PathTo(to))) << from << " " << to;
      }
    }
  }
}

TEST(PrimePath, NeverPassesThroughALeadingZero) { EXPECT_EQ(Solve(Between(1033, 2017)).steps, 5); }

TEST(PrimePath, SoonFindsThatAPrimeWithNoNeighbourIsOutOfReach) {
  for (const uint64_t alone : {294001, 505447, 584141, 604171, 929573, 971767}) {  // OEIS A158124
    const Found<PrimePath> found = Solve(Between(100003, alone));
    EXPECT_EQ(found.steps, kNoPath);
    EXPECT_LT(found.expanded, 100);
    EXPECT_EQ(Solve(Between(alone, 100003)).steps, kNoPath);
  }
  uint64_t alone = 100'000'000'001;
  for (bool lonely = false; !lonely;) {
    alone += 2;
    lonely = primality::IsPrime(alone);
    if (lonely) Between(alone, alone).Moves(alone, [&](uint64_t /*next*/) { lonely = false; });
  }
  EXPECT_EQ(Solve(Between(999'999'999'989, alone)).steps, kNoPath);
}

TEST(PrimePath, SolvesLongPrimes) {
  const PrimePath twelve = Between(100'000'000'003, 999'999'999'989);
  const Found<PrimePath> found = Solve(twelve);
  EXPECT_LT(found.expanded, 20'000);
  for (const uint64_t prime : found.states) EXPECT_TRUE(IsPrimeByDivision(prime)) << prime;
  EXPECT_EQ(Solve(Between(twelve.to, twelve.from)).steps, found.steps);

  const PrimePath eight = Between(10'000'019, 99'999'989);
  EXPECT_EQ(Solve(eight, "a-star").steps, Solve(eight, "bidirectional-bfs").steps);
  EXPECT_GE(Solve(Between(100'000'000'000'000'003, 999'999'999'999'999'989)).steps, 18);
}

struct DifferingDigits {
  internal::Length Bound(uint64_t prime) const {
    const std::string digits = std::to_string(prime);
    return internal::Length::OfSteps(std::inner_product(
        digits.begin(), digits.end(), goal.begin(), Steps{0}, std::plus(), std::not_equal_to()));
  }

  std::string goal;
};

TEST(PrimePath, APerimeterSavesWorkAndNoSteps) {
  std::mt19937_64 random(15);
  const auto any_prime = [&] {
    uint64_t n = 0;
    while (!primality::IsPrime(n)) n = 1'000'000'000'000 + random() % 9'000'000'000'000;
    return n;
  };
  uint64_t plain_work = 0, work = 0;
  for (int i = 0; i < 12; ++i) {
    const PrimePath puzzle = Between(any_prime(), any_prime());
    Budget budget;
    const internal::PuzzleGraph graph(puzzle);
    const DifferingDigits differing = {std::to_string(puzzle.to)};
    using PlainSearch = internal::BestFirstSearch<PrimePath, internal::WaysByHash<PrimePath>,
                                                  internal::OpenList, DifferingDigits>;
    const SearchResult plain = PlainSearch(graph, differing, budget).Run(internal::kPathNotWanted);
    const Found<PrimePath> found = Solve(puzzle);
    ASSERT_EQ(found.steps, plain.steps) << puzzle.from << " " << puzzle.to;
    plain_work += budget.expanded();
    work += found.expanded;
  }
  EXPECT_LT(2 * work, plain_work);
}

TEST(PrimePath, NamesWhatIsWrongWithItsArguments) {
  EXPECT_EQ(Refusal<PrimePath>("1034 8179"), "from: 1034 is not prime");
  EXPECT_EQ(Refusal<PrimePath>("2 1"), "to: 1 is not prime");
  EXPECT_EQ(Refusal<PrimePath>("1033 101"),
            "to: 101 and 1033 differ in length; they need as many digits");
  EXPECT_EQ(Refusal<PrimePath>("1000000000000000003 2"),
            "from: 1000000000000000003 is out of range: it must be from 0 to 999999999999999999");
}

}  // namespace
}  // namespace puzzled::testing
