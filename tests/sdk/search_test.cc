#include <random>

#include "gmock/gmock.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using internal::Algorithm;
using ::testing::ThrowsMessage;

// Any directed graph, with any goals, and every ability that a search can use.
struct Graph {
  using State = int;

  std::vector<std::vector<int>> edges;
  std::vector<int> goals;
  std::vector<Steps> bounds;

  static State Start() { return 0; }
  bool IsGoal(State node) const { return std::count(goals.begin(), goals.end(), node) > 0; }
  void Goals(auto goal) const { std::for_each(goals.begin(), goals.end(), goal); }
  void Moves(State node, auto move) const {
    for (const int next : edges[node]) move(next, "to-", next);
  }
  void ReverseMoves(State node, auto from) const {
    for (int other = 0; other < std::ssize(edges); ++other) {
      if (std::count(edges[other].begin(), edges[other].end(), node) > 0) from(other);
    }
  }
  static std::string Text(State node) { return std::to_string(node); }
  uint64_t StateCount() const { return edges.size(); }
  static uint64_t Rank(State node) { return node; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }
  Steps LowerBound(State node) const { return bounds[node]; }

  std::vector<int> NaivePathFrom(int start) const {
    const NaiveSearch naive(start, [&](int node) { return edges[node]; });
    for (const int node : naive.states()) {
      if (IsGoal(node)) return naive.PathTo(node);
    }
    return {};
  }
};

// Its bounds are right, but jump about between neighbours.
Graph RandomGraph(std::mt19937& random) {
  Graph graph;
  const int size = 1 + static_cast<int>(random() % 300);
  const auto any_node = [&] { return static_cast<int>(random() % size); };
  graph.edges.resize(size);
  for (int n = size * static_cast<int>(2 + random() % 6) / 2; n > 0; --n) {
    graph.edges[any_node()].push_back(any_node());
  }
  for (auto n = random() % 3; n > 0; --n) graph.goals.push_back(any_node());
  for (int node = 0; node < size; ++node) {
    const size_t states = graph.NaivePathFrom(node).size();
    graph.bounds.push_back(static_cast<Steps>(random() % (states == 0 ? 20 : states)));
  }
  return graph;
}

TEST(Search, EveryStrategyAgreesWithNaiveSearchOnRandomGraphs) {
  std::mt19937 random(6);
  int solvable = 0;
  for (int i = 0; i < 500; ++i) {
    const Graph graph = RandomGraph(random);
    const std::vector<int> path = graph.NaivePathFrom(0);
    ASSERT_TRUE(AllStrategiesFind(graph, path)) << i;
    solvable += path.empty() ? 0 : 1;
  }
  EXPECT_GT(solvable, 100);
  EXPECT_LT(solvable, 400);
}

// Dense search finds its path by scanning when there are no reverse moves.
struct OneWayGraph {
  using State = int;

  Graph graph;

  static State Start() { return 0; }
  bool IsGoal(State node) const { return graph.IsGoal(node); }
  void Moves(State node, auto move) const { graph.Moves(node, move); }
  static std::string Text(State node) { return Graph::Text(node); }
  uint64_t StateCount() const { return graph.StateCount(); }
  static uint64_t Rank(State node) { return node; }
  static State Unrank(uint64_t rank) { return Graph::Unrank(rank); }
};

TEST(Search, NeedsNoReverseMovesAndCountsEveryLayer) {
  std::mt19937 random(9);
  for (int i = 0; i < 200; ++i) {
    const OneWayGraph one_way = {RandomGraph(random)};
    ASSERT_TRUE(AllStrategiesFind(one_way, one_way.graph.NaivePathFrom(0))) << i;
    const auto layers =
        NaiveSearch(0, [&](int node) { return one_way.graph.edges[node]; }).Layers();
    ASSERT_EQ(Layers(one_way, "dense-bfs"), layers);
    ASSERT_EQ(Layers(one_way, "hashed-bfs"), layers);
  }
}

// A walk on a square, from one corner to the other.
struct Grid {
  static constexpr bool kReversible = true;
  using State = std::pair<int, int>;

  int side = 0;

  static State Start() { return {0, 0}; }
  State Goal() const { return {side - 1, side - 1}; }
  void Moves(State at, auto move) const {
    const auto [x, y] = at;
    if (x > 0) move(State{x - 1, y}, 'W');
    if (y > 0) move(State{x, y - 1}, 'S');
    if (x + 1 < side) move(State{x + 1, y}, 'E');
    if (y + 1 < side) move(State{x, y + 1}, 'N');
  }
  static std::string Text(State at) { return absl::StrCat(at.first, ",", at.second); }
  uint64_t StateCount() const { return uint64_t{1} * side * side; }
  uint64_t Rank(State at) const { return uint64_t{1} * at.first * side + at.second; }
  State Unrank(uint64_t rank) const { return {rank / side, rank % side}; }
  Steps LowerBound(State at) const { return side - 1 - at.first; }
};

TEST(Search, NoMemoryLimitMakesASolvablePuzzleUnsolvableOrItsPathLonger) {
  const Grid grid = {150};
  for (const Algorithm* algorithm : internal::AlgorithmsOf<Grid>()) {
    int gave_up = 0, solved = 0;
    for (uint64_t limit = 1; limit < (4 << 20); limit += limit / 8 + 1) {
      Budget budget({.memory = limit});
      const SearchResult result = Search(grid, algorithm->name, budget);
      EXPECT_LE(budget.memory().peak(), limit);
      EXPECT_LE(budget.proof().lower_bound, 298);
      if (result.outcome == SearchResult::kGaveUp) {
        ++gave_up;
        EXPECT_EQ(budget.stop(), Budget::Stop::kMemory);
      } else {
        ++solved;
        ASSERT_EQ(result.outcome, SearchResult::kSolved) << algorithm->name << " " << limit;
        ASSERT_EQ(result.steps, 298);
      }
      EXPECT_TRUE(budget.memory().Fits(limit)) << "memory was not given back";
    }
    EXPECT_GT(gave_up, 0) << algorithm->name;
    EXPECT_GT(solved, 0) << algorithm->name;
  }
}

// Eighteen choices between two moves, of which the bound knows only the number.
struct Forks {
  using State = std::pair<int, uint32_t>;
  static State Start() { return {0, 0}; }
  static bool IsGoal(State at) { return at == State{18, 200'000}; }
  static void Moves(State at, auto move) {
    for (const uint32_t bit : {0, 1}) {
      if (at.first < 18) move(State{at.first + 1, 2 * at.second + bit}, bit);
    }
  }
  static std::string Text(State at) { return std::to_string(at.second); }
  static Steps LowerBound(State at) { return std::max(17 - at.first, 0); }
};

TEST(Search, ABoundKeepsASearchGoingWhereAStarRunsOutOfMemory) {
  constexpr uint64_t kMemory = 1 << 20;
  Budget forced({.memory = kMemory});
  EXPECT_EQ(Search(Forks(), "a-star", forced).outcome, SearchResult::kGaveUp);
  Budget chosen({.memory = kMemory});
  const SearchResult result = Search(Forks(), "", chosen);
  EXPECT_EQ(result.steps, 18);
  EXPECT_STREQ(result.algorithm->name, "depth-first");
  EXPECT_LE(chosen.memory().peak(), kMemory);
}

TEST(Search, GivesUpWhenTimeRunsOutWithTheBoundThatItProved) {
  for (const Algorithm* algorithm : internal::AlgorithmsOf<Grid>()) {
    Budget budget({.time = std::chrono::nanoseconds(1)});
    EXPECT_EQ(Search(Grid{2000}, algorithm->name, budget).outcome, SearchResult::kGaveUp);
    EXPECT_EQ(budget.stop(), Budget::Stop::kTime);
  }
  Budget budget({.memory = 1 << 20});
  Search(Grid{2000}, "hashed-bfs", budget);
  EXPECT_GT(budget.proof().lower_bound, 100);
}

TEST(Search, StopsWhenCancelled) {
  struct Impatient : Budget::Listener {
    bool Cancelled() override { return true; }

  } listener;
  for (const Algorithm* algorithm : internal::AlgorithmsOf<Grid>()) {
    Budget budget({}, &listener);
    EXPECT_EQ(Search(Grid{8000}, algorithm->name, budget).outcome, SearchResult::kGaveUp);
    EXPECT_EQ(budget.stop(), Budget::Stop::kCancelled);
  }
}

TEST(Search, CountsButLeavesOutAPathThatIsTooLong) {
  for (const Algorithm* algorithm : internal::AlgorithmsOf<Grid>()) {
    for (const Steps most : {17, 18}) {
      Budget budget;
      const SearchResult result = Search(Grid{10}, algorithm->name, budget, most);
      EXPECT_EQ(result.steps, 18);
      EXPECT_EQ(result.path.value_or(internal::Path()).size(), most == 18 ? 18 : 0);
    }
  }
}

// Grows a string or a vector until it is the goal.
template <typename Sequence>
struct Spelling {
  using State = Sequence;

  State goal;

  static State Start() { return {}; }
  State Goal() const { return goal; }
  static void Moves(const State& state, auto move) {
    for (const char letter : {'a', 'b'}) {
      State next = state;
      next.push_back(letter);
      move(next, letter);
    }
  }
  static std::string Text(const State& state) { return {state.begin(), state.end()}; }
};

TEST(Search, TakesStringsAndVectorsAsStates) {
  const std::vector<std::string> moves = {"b", "a", "b"};
  EXPECT_EQ(Solve(Spelling<std::string>{"bab"}).moves, moves);
  EXPECT_EQ(Solve(Spelling<std::vector<int>>{{'b', 'a', 'b'}}).moves, moves);
}

TEST(Search, CountsTheMemoryThatStatesOwn) {
  struct Bulky : Spelling<std::string> {
    static State Start() { return State(10'000, '.'); }
  };
  Budget budget({.memory = 32 << 20});
  EXPECT_EQ(Search(Bulky(), "hashed-bfs", budget).outcome, SearchResult::kGaveUp);
  EXPECT_EQ(budget.stop(), Budget::Stop::kMemory);
  EXPECT_LT(budget.expanded(), 4000);  // Counting the strings' headers alone would allow 300,000.
}

TEST(Search, CatchesAFalseShortcutWhenItsPathIsPlayed) {
  struct Boastful : Grid {
    std::optional<Steps> Shortcut(State at) const { return side - 1 - at.first; }
  };
  EXPECT_THAT([] { Solve(Boastful{{5}}, "shortcut"); },
              ThrowsMessage<internal::Contradiction>(::testing::StrEq(
                  "the rules contradict themselves: the path that they promised ends at 4,0, which "
                  "is no goal")));
}

TEST(Search, RefusesARankThatIsOutOfRange) {
  struct Cramped : Grid {
    static uint64_t StateCount() { return 20; }
  };
  for (const char* strategy : {"array-bfs", "dense-bfs"}) {
    EXPECT_THAT([&] { Solve(Cramped{{5}}, strategy); },
                ThrowsMessage<internal::Contradiction>(::testing::StrEq(
                    "the rules contradict themselves: a state has rank 20, but StateCount is 20")));
  }
}

// Two ways to 0, of 2 steps and of 4. The bound is far below 0 at the end of the longer.
struct TwoWays {
  using State = int;

  static State Start() { return 10; }
  static bool IsGoal(State at) { return at <= 0; }
  static void Moves(State at, auto move) {
    if (at == 10) move(3);
    if (at == 10) move(9);
    if (at == 9) move(-1);
    if (at > 0 && at <= 3) move(at - 1);
  }
  static std::string Text(State at) { return std::to_string(at); }
  static Steps LowerBound(State at) { return at <= 3 && at >= 0 ? -5 : 0; }
};

TEST(Search, ANegativeBoundCountsAsZero) { EXPECT_EQ(Solve(TwoWays(), "a-star").steps, 2); }

// Steps of 2 on 0 to 19. The two parities share their ranks.
struct EveryOther {
  static constexpr bool kReversible = true;
  using State = int;

  int from = 0;
  int to = 0;

  State Start() const { return from; }
  State Goal() const { return to; }
  static void Moves(State at, auto move) {
    if (at >= 2) move(at - 2);
    if (at < 18) move(at + 2);
  }
  static std::string Text(State at) { return std::to_string(at); }
  static uint64_t StateCount() { return 10; }
  static uint64_t Rank(State at) { return at / 2; }
  State Unrank(uint64_t rank) const { return 2 * static_cast<int>(rank) + from % 2; }
  int GraphKey() const { return from % 2; }
};

TEST(Search, TrustsNoRankThatDoesNotComeFromTheStart) {
  EXPECT_TRUE(AllStrategiesFind(EveryOther{0, 7}, {}));
  EXPECT_TRUE(AllStrategiesFind(EveryOther{0, 6}, {0, 2, 4, 6}));
  EXPECT_TRUE(AllStrategiesFind(EveryOther{1, 7}, {1, 3, 5, 7}));
  EXPECT_TRUE(AllStrategiesFind(EveryOther{1, 6}, {}));
}

// Counts up to 1000. Each number also leads to an endless tree with no goal in it.
template <auto kFarAway>
struct Thicket {
  using State = int64_t;

  static State Start() { return 0; }
  static bool IsGoal(State at) { return at == 1000; }
  static void Moves(State at, auto move) {
    if (at >= 0) move(at + 1);
    move(-2 * std::abs(at) - 1);
    move(-2 * std::abs(at) - 2);
  }
  static std::string Text(State at) { return std::to_string(at); }
  static decltype(kFarAway) LowerBound(State at) { return at < 0 ? kFarAway : 0; }
};

TEST(Search, DropsDeadEndsAndPutsOffHugeBounds) {
  EXPECT_EQ(Solve(Thicket<kDeadEnd>()).expanded, 1000);
  EXPECT_EQ(Solve(Thicket<kDeadEnd - 1>()).expanded, 1000);
  EXPECT_EQ(Solve(Thicket<std::numeric_limits<uint64_t>::max()>()).expanded, 1000);
  EXPECT_EQ(Solve(Thicket<std::numeric_limits<int>::max()>()).expanded, 1000);

  struct Lost : Thicket<kDeadEnd> {
    static State Start() { return -1; }
  };
  EXPECT_EQ(Solve(Lost()).steps, kNoPath);
}

TEST(Search, APathRecordsWhichOfTwoParallelMovesItTakes) {
  const OneWayGraph twice = {{.edges = {{1, 1}, {0, 2, 2}, {}}, .goals = {2}, .bounds = {}}};
  for (const Algorithm* algorithm : internal::AlgorithmsOf<OneWayGraph>()) {
    Budget budget;
    EXPECT_EQ(Search(twice, algorithm->name, budget).path, (internal::Path{0, 1}));
  }
}

TEST(Search, StopsAtALimitOnExpansions) {
  for (const Algorithm* algorithm : internal::AlgorithmsOf<Grid>()) {
    Budget budget({.expansions = 100});
    EXPECT_EQ(Search(Grid{200}, algorithm->name, budget).outcome, SearchResult::kGaveUp);
    EXPECT_EQ(budget.stop(), Budget::Stop::kExpansions) << algorithm->name;
    EXPECT_LT(budget.expanded(), 120) << algorithm->name;
  }
}

}  // namespace
}  // namespace puzzled::testing
