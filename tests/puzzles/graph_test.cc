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

TEST(Graph, ReadsEdgesAsTheyAreWritten) {
  for (const char* text : {"a b 2\nb c\n", "# a comment\na,b,2\r\n\"b\",\"c\"", "a;b;2\nb;c;1",
                           "  # indented; a comment\r\n a b 2\r\n b c\r\n", "a\tb\t2; b c 1"}) {
    EXPECT_EQ(graph::EdgeList::Parse(text).value().Text(), "a b 2; b c 1") << text;
  }
  for (const auto& [text, why] : std::vector<std::pair<const char*, const char*>>{
           {"a b\nc\n", "line 2: \"c\" is not"},
           {"a b 1 2", "is not `u v`"},
           {"a b -1", "the cost \"-1\""},
           {"a b 1.5", "the cost \"1.5\""},
           {"4 2\n1 2\n2 4\n", "numbers of nodes and edges"},
           {"\n", "there are none"}}) {
    EXPECT_THAT(std::string(graph::EdgeList::Parse(text).status().message()), HasSubstr(why))
        << text;
  }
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
