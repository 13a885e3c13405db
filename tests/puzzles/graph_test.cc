#include "plugins/graph/graph.h"

#include <random>

#include "gmock/gmock.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using CostlyGraph = internal::Tagged<Graph, Costs>;

Found<CostlyGraph> Route(const std::string& line) {
  return Solve(Parse<CostlyGraph>(line).value());
}

TEST(Graph, TakesTheCheapestOfParallelEdgesAndPassesOverLoops) {
  const Found<CostlyGraph> found = Route("\"a a 0; a b 5; b a 2; a b 3; b Köln 1\" a Köln");
  EXPECT_THAT(found.moves, ElementsAre("b", "Köln"));
  EXPECT_EQ(found.cost, 3);
  EXPECT_EQ(Route("\"a b 5; b a 2; a b 3\" a b yes").cost, 3);
  EXPECT_EQ(Route("\"a b; (c)\" a c").steps, kNoPath);
}

TEST(Graph, ScalesCostsAndThenNeedsThemWhole) {
  EXPECT_EQ(Route("\"a b 4.0; b c 1e2\" a c").cost, 104);
  EXPECT_EQ(Route("\"a b 0.1; b c 0.25\" a c scale=100").cost, 35);
  EXPECT_EQ(Route("\"a b; b c\" a c scale=3").cost, 6);
  EXPECT_THAT(Refusal<CostlyGraph>("\"a b 1.5; b c .25\" a b"), HasSubstr("give scale=100"));
  EXPECT_THAT(Refusal<CostlyGraph>("\"a b 99\" a b scale=1000000000000000000"),
              HasSubstr("is over 2^63 - 1"));
}

TEST(Graph, FollowsArrowsUnlessToldNotTo) {
  EXPECT_EQ(Route("\"1 -> 2; 2 -> 3\" 1 2").steps, 1);
  EXPECT_EQ(Route("\"1 -> 2; 2 -> 3\" 3 1").steps, kNoPath);
  EXPECT_EQ(Route("\"1 -> 2; 2 -> 3\" 3 1 no").steps, 2);
  EXPECT_EQ(Route("\"1 -> 2; 2 <-> 3\" 3 2 yes").steps, 1);
}

TEST(Graph, DirectsOnlyTheEdgesThatDoNotSay) {
  EXPECT_EQ(Route("\"a b; b <-> c 1.5\" c b yes scale=2").cost, 3);
  EXPECT_EQ(Route("\"a b; b <-> c\" c b yes").steps, 1);
  EXPECT_EQ(Route("\"a b; b <-> c\" c a yes").steps, kNoPath);
  EXPECT_EQ(Route("\"a b; b <-> c\" c a").steps, 2);
}

TEST(Graph, NamesAMissingNode) {
  EXPECT_THAT(Refusal<CostlyGraph>("\"a b\" a c"), HasSubstr("to: \"c\" is no node"));
}

TEST(Graph, AgreesWithFloydAndWarshall) {
  constexpr int kNodes = 7;
  constexpr Steps kFar = 1000;
  std::mt19937 random(2);
  for (int trial = 0; trial < 400; ++trial) {
    const bool directed = trial % 2 == 0;
    std::vector costs(kNodes, std::vector(kNodes, kFar));
    std::string edges = "(0); (1)";
    for (auto count = random() % 16; count > 0; --count) {
      const size_t from = random() % kNodes;
      const size_t to = random() % kNodes;
      const Steps cost = trial % 4 < 2 ? 1 : static_cast<Steps>(random() % 5);
      absl::StrAppend(&edges, "; ", from, " ", to, " ", cost);
      costs[from][to] = std::min(costs[from][to], cost);
      if (!directed) costs[to][from] = costs[from][to];
    }
    for (int via = 0; via < kNodes; ++via) {
      for (std::vector<Steps>& row : costs) {
        for (int to = 0; to < kNodes; ++to) row[to] = std::min(row[to], row[via] + costs[via][to]);
      }
    }
    const Found<CostlyGraph> found =
        Route(absl::StrCat("\"", edges, "\" 0 1 ", directed ? "yes" : "no"));
    ASSERT_EQ(found.steps == kNoPath ? kFar : found.cost, costs[0][1]) << edges;
  }
}

}  // namespace
}  // namespace puzzled::testing
