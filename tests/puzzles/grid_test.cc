#include "plugins/grid/grid.h"

#include <random>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using CostlyGrid = internal::Tagged<Grid, Costs>;

Found<CostlyGrid> Walk(const std::string& line) { return Solve(Parse<CostlyGrid>(line).value()); }

TEST(Grid, NamesItsMoves) {
  EXPECT_THAT(Walk("A#B/...").moves, ElementsAre("D", "R", "R", "U"));
  EXPECT_THAT(Walk("A#B/... step=king").moves, ElementsAre("DR", "UR"));
  EXPECT_THAT(Walk("S##/##E step=knight").moves, ElementsAre("DRR"));
  EXPECT_THAT(Walk("S#E/###//.../###").moves, ElementsAre("N", "R", "R", "P"));
  EXPECT_EQ(Walk("S#E").steps, kNoPath);
  EXPECT_EQ(Walk("S..E 1,2 1,3").steps, 1);
  EXPECT_EQ(Walk("S9E/000").cost, 1);
}

TEST(Grid, SaysWhatIsWrong) {
  for (const auto& [line, why] : std::vector<std::pair<const char*, const char*>>{
           {"S../.E", "has 2 characters, but the first has 3"},
           {"S./..//.E", "floor 2 has 1 rows"},
           {"S.//..//.E", "each row would be a floor"},
           {"S.x/..E", "\"x\" at 1,3 is none of"},
           {"SA/.E", "two starts, at 1,1 and 1,2"},
           {"S..", "to: a place is required"},
           {"S#E 1,2", "from: 1,2 is a wall"},
           {"S.E to=2,1", "to: 2,1 is off the map"},
           {"S.E 0,1", "counted from 1"},
           {"\"\"", "at least one row"}}) {
    EXPECT_THAT(Refusal<CostlyGrid>(line), HasSubstr(why)) << line;
  }
  EXPECT_TRUE(grid::Map::CheckSize({1, 4000, 4000}).ok());
  EXPECT_FALSE(grid::Map::CheckSize({1, 5000, 5000}).ok());
  EXPECT_FALSE(grid::Map::CheckSize({INT64_MAX, INT64_MAX, INT64_MAX}).ok());
}

// Bellman and Ford, on coordinates.
Steps LeastCost(const std::vector<std::vector<std::string>>& floors, int step) {
  using At = std::array<int, 3>;
  const At size = {static_cast<int>(floors.size()), static_cast<int>(floors[0].size()),
                   static_cast<int>(floors[0][0].size())};
  const auto is_move = [&](At a, At b) {
    const int down = std::abs(a[1] - b[1]);
    const int right = std::abs(a[2] - b[2]);
    if (a[0] != b[0]) return std::abs(a[0] - b[0]) == 1 && down + right == 0;
    return std::array{down + right == 1, std::max(down, right) == 1, down * right == 2}[step];
  };
  std::map<At, Steps> costs = {{{0, 0, 0}, 0}};
  bool improved = true;
  while (improved) {
    improved = false;
    for (const auto& [from, cost] : costs) {
      for (int cell = 0; cell < size[0] * size[1] * size[2]; ++cell) {
        const At to = {cell / size[2] / size[1], cell / size[2] % size[1], cell % size[2]};
        const char kind = floors[to[0]][to[1]][to[2]];
        if (kind == '#' || !is_move(from, to)) continue;
        const Steps sum = cost + (absl::ascii_isdigit(kind) ? kind - '0' : 1);
        if (costs.contains(to) && costs[to] <= sum) continue;
        costs[to] = sum;
        improved = true;
      }
    }
  }
  const At goal = {size[0] - 1, size[1] - 1, size[2] - 1};
  return costs.contains(goal) ? costs[goal] : kNoPath;
}

TEST(Grid, AgreesWithANaiveSearch) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const std::string kinds = trial % 2 == 0 ? "...#" : "..#0179";
    std::vector floors(1 + random() % 3,
                       std::vector(2 + random() % 4, std::string(1 + random() % 5, '.')));
    std::vector<std::string> texts;
    for (auto& rows : floors) {
      for (std::string& row : rows) {
        std::ranges::generate(row, [&] { return kinds[random() % kinds.size()]; });
      }
    }
    floors.front().front().front() = 'S';
    floors.back().back().back() = 'E';
    texts.reserve(floors.size());
    for (const auto& rows : floors) texts.push_back(absl::StrJoin(rows, "/"));
    const std::string line = absl::StrJoin(texts, "//") + " wall=#" +
                             std::array{" step=side", " step=king", " step=knight"}[trial % 3];
    const Found<CostlyGrid> found = Walk(line);
    ASSERT_EQ(found.steps == kNoPath ? kNoPath : found.cost, LeastCost(floors, trial % 3)) << line;
  }
}

TEST(Grid, GivesOnePathOnALargeMapWhateverTheMemory) {
  const std::string map = absl::StrJoin(std::vector(400, std::string(400, '.')), "/");
  const auto grid = Parse<CostlyGrid>(map + " 1,1 90,90").value();
  Budget roomy;
  Budget tight({.memory = 1'400'000});
  const SearchResult with_arrays = Search(grid, "", roomy);
  const SearchResult without = Search(grid, "", tight);
  EXPECT_STREQ(with_arrays.algorithm->name, "array-bfs");
  EXPECT_STREQ(without.algorithm->name, "bidirectional-bfs");
  EXPECT_EQ(with_arrays.steps, 178);
  EXPECT_EQ(with_arrays.path, without.path);
}

}  // namespace
}  // namespace puzzled::testing
