#include <random>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using internal::Path;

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
    ASSERT_EQ(Layers(one_way, Strategy::kDenseBfs), layers);
    ASSERT_EQ(Layers(one_way, Strategy::kHashedBfs), layers);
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
  for (const Strategy strategy : internal::StrategiesOf<Grid>()) {
    int gave_up = 0, solved = 0;
    for (uint64_t limit = 1; limit < (4 << 20); limit += limit / 8 + 1) {
      Budget budget({.memory = limit});
      Path<Grid::State> path;
      const Verdict verdict = SearchWith(strategy, grid, budget, path);
      EXPECT_LE(budget.peak_memory(), limit);
      EXPECT_LE(budget.lower_bound(), 298);
      if (verdict.outcome == Verdict::kGaveUp) {
        ++gave_up;
        EXPECT_EQ(budget.stop(), Budget::Stop::kMemory);
      } else {
        ++solved;
        ASSERT_EQ(verdict.outcome, Verdict::kSolved) << Name(strategy) << " " << limit;
        ASSERT_EQ(verdict.steps, 298);
      }
      EXPECT_TRUE(budget.Fits(limit)) << "memory was not given back";
    }
    EXPECT_GT(gave_up, 0) << Name(strategy);
    EXPECT_GT(solved, 0) << Name(strategy);
  }
}

TEST(Search, GivesUpWhenTimeRunsOutWithTheBoundThatItProved) {
  for (const Strategy strategy : internal::StrategiesOf<Grid>()) {
    Budget budget({.time = std::chrono::nanoseconds(1)});
    Path<Grid::State> path;
    EXPECT_EQ(SearchWith(strategy, Grid{2000}, budget, path).outcome, Verdict::kGaveUp);
    EXPECT_EQ(budget.stop(), Budget::Stop::kTime);
  }
  Budget budget({.memory = 1 << 20});
  Path<Grid::State> path;
  SearchWith(Strategy::kHashedBfs, Grid{2000}, budget, path);
  EXPECT_GT(budget.lower_bound(), 100);
}

TEST(Search, StopsWhenCancelled) {
  struct Impatient : Budget::Listener {
    bool Cancelled() override { return true; }

  } listener;
  for (const Strategy strategy : internal::StrategiesOf<Grid>()) {
    Budget budget({}, &listener);
    Path<Grid::State> path;
    EXPECT_EQ(SearchWith(strategy, Grid{8000}, budget, path).outcome, Verdict::kGaveUp);
    EXPECT_EQ(budget.stop(), Budget::Stop::kCancelled);
  }
}

TEST(Search, CountsButLeavesOutAPathThatIsTooLong) {
  for (const Strategy strategy : internal::StrategiesOf<Grid>()) {
    for (const Steps most : {17, 18}) {
      Budget budget;
      Path<Grid::State> path = {most};
      EXPECT_EQ(SearchWith(strategy, Grid{10}, budget, path).steps, 18);
      EXPECT_EQ(path.states.size(), most == 18 ? 19 : 0);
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
  Path<std::string> path;
  EXPECT_EQ(SearchWith(Strategy::kHashedBfs, Bulky(), budget, path).outcome, Verdict::kGaveUp);
  EXPECT_EQ(budget.stop(), Budget::Stop::kMemory);
  EXPECT_LT(budget.expanded(), 4000);  // Counting the strings' headers alone would allow 300,000.
}

TEST(Search, CatchesAFalseShortcutWhenItsPathIsPlayed) {
  struct Boastful : Grid {
    std::optional<Steps> Shortcut(State at) const { return side - 1 - at.first; }
  };
  const Boastful puzzle = {{5}};
  Budget budget;
  Path<Grid::State> path;
  SearchWith(Strategy::kShortcut, puzzle, budget, path);
  internal::TextBuffer name;
  EXPECT_EQ(
      internal::NameMoves(puzzle, path.states, name, internal::AnyCallback()).message(),
      "the rules contradict themselves: the path that they promised ends at 4,0, which is no goal");
}

}  // namespace
}  // namespace puzzled::testing
