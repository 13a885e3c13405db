// Every command on random graphs, with costs and without.

#include "tests/sdk/every_command.h"

namespace puzzled::testing {
namespace {

template <unsigned kAbilities>
void CheckRandomGraphs() {
  using P = WeightedPuzzle<kAbilities>;
  std::mt19937 random(kAbilities);
  int solvable = 0;
  for (int round = 0; round < 250 && !::testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(round);
    // A large graph is past the head start of a search from both ends.
    const int size = round % 3 == 0 ? 400 : 1 + static_cast<int>(random() % 20);
    const WeightedGraph graph(size, P::kReversible, kMaxCosts[round % 5], random);
    CheckEveryCommand(graph, P{{&graph}}, random);
    solvable += graph.distances[0] != kNoWay ? 1 : 0;
  }
  EXPECT_GT(solvable, 100);
  EXPECT_LT(solvable, 245);
}

TEST(RandomCosts, WithMovesAlone) { CheckRandomGraphs<0>(); }
TEST(RandomCosts, WithReverseMoves) { CheckRandomGraphs<kFromBothEnds>(); }
TEST(RandomCosts, WithUndoableMoves) { CheckRandomGraphs<kFromBothEnds | kUndoable>(); }
TEST(RandomCosts, WithRanks) { CheckRandomGraphs<kFromBothEnds | kUndoable | kRanked>(); }
TEST(RandomCosts, WithAnOddBound) { CheckRandomGraphs<kFromBothEnds | kBounded>(); }

TEST(RandomCosts, WithEveryCombinationOfAbilities) {
  std::mt19937 random(7);
  for (unsigned combination = 0; combination < kCombinations * 5 && !HasFailure(); ++combination) {
    SCOPED_TRACE(combination);
    Facts facts = FactsFromBits(combination);
    if (facts.walker && !facts.shortcut) continue;  // Nothing would catch a dead end.
    const int size =
        combination % 7 == 0 && !facts.walker ? 200 : 1 + static_cast<int>(random() % 14);
    const WeightedGraph graph(size, facts.reversible, kMaxCosts[combination / kCombinations],
                              random);
    CheckEveryCommand(graph,
                      internal::Tagged<RulesWithEveryAbility, Costs, Facts>{
                          {RulesWithEveryAbility(graph, facts)}},
                      random);
  }
}

// A line of moves with these costs.
SearchResult SolveLine(const std::vector<Steps>& costs, absl::string_view strategy,
                       bool is_cut = false) {
  std::mt19937 random(1);
  const int size = static_cast<int>(costs.size()) + 1;
  WeightedGraph graph(size, /*reversible=*/false, 1, random);
  graph.goals = {size - 1};
  for (int node = 0; node < size; ++node) {
    graph.successors[node].assign(node + 1 < size ? 1 : 0, node + 1);
    graph.predecessors[node].assign(node > 0 ? 1 : 0, node - 1);
    graph.costs[node] = {node + 1 < size ? costs[node] : 0};
  }
  if (is_cut) {
    graph.successors[size - 2].clear();
    graph.predecessors[size - 1].clear();
  }
  Budget budget;
  return Search(WeightedPuzzle<kFromBothEnds>{{&graph}}, strategy, budget);
}

TEST(Costs, AreExactUpToTheLargestAndRefusedBeyond) {
  for (const char* strategy : {"dijkstra", "bidirectional-dijkstra"}) {
    EXPECT_EQ(SolveLine({kDeadEnd - 3, 0, 2}, strategy).cost, kDeadEnd - 1);
    EXPECT_THROW(SolveLine({kDeadEnd - 3, 0, 3}, strategy), internal::CostOverflow);
    EXPECT_THROW(SolveLine({kDeadEnd / 2, kDeadEnd / 2, kDeadEnd / 2}, strategy),
                 internal::CostOverflow);
    EXPECT_EQ(SolveLine({kDeadEnd, 5, 1}, strategy, /*is_cut=*/true).outcome,
              SearchResult::kUnsolvable);
    EXPECT_THROW(SolveLine({1, -1}, strategy), internal::Contradiction);
  }
  EXPECT_EQ(Cost{std::numeric_limits<uint64_t>::max()}.value, kDeadEnd);
}

// An endless line with its goal at 3. A taxi leads from 0 to -1, which is one step from there too.
struct Taxi {
  using State = int64_t;

  static State Start() { return 0; }
  static bool IsGoal(State at) { return at == 3; }
  static std::string Text(State at) { return std::to_string(at); }
  static void Moves(State at, auto move) {
    if (at == 0) move(-1, Cost{1'000'000'000}, "taxi");
    move(at == -1 ? 3 : at + 1, "on");
    if (at >= 0) move(at + 4, "leap");
  }
  static std::optional<Steps> Shortcut(State at) {
    return at > 3 ? std::optional(kNoPath) : std::nullopt;
  }
};

TEST(Costs, AHintDoesNotMapAllThatIsCheaperThanADearMove) {
  internal::InstanceFor<internal::Costing<Taxi>> instance;
  Budget budget({.memory = 64 << 20});
  internal::MoveDistances after;
  EXPECT_EQ(instance.Solve({.move_distances = &after}, budget).cost, 3);
  EXPECT_LT(budget.expanded(), 100);
  const internal::Hint hint =
      internal::HintMaker(*instance.NumberStates(budget), 0, budget).Make(nullptr);
  EXPECT_EQ(hint.moves.at(1).move.name, "taxi");
  EXPECT_EQ(hint.moves.at(1).remaining.length, (Length{1, 1}));
}

// Turning over k pancakes costs k. The bound, which counts the gaps, is far below that.
struct DearPancakes {
  using State = std::array<uint8_t, 16>;

  static State Start() { return {14, 3, 7, 11, 1, 5, 9, 16, 2, 13, 6, 10, 4, 8, 15, 12}; }
  static bool IsGoal(const State& stack) { return std::ranges::is_sorted(stack); }
  static std::string Text(const State& stack) { return {stack.begin(), stack.end()}; }
  static void Moves(const State& stack, auto move) {
    for (size_t count = 2; count <= stack.size(); ++count) {
      State next = stack;
      std::reverse(next.begin(), next.begin() + count);
      move(next, Cost{count}, count);
    }
  }
  static Steps LowerBound(const State& stack) {
    Steps gaps = stack.back() == stack.size() ? 0 : 1;
    for (size_t at = 1; at < stack.size(); ++at) {
      gaps += std::abs(stack[at] - stack[at - 1]) > 1 ? 1 : 0;
    }
    return gaps;
  }
};

TEST(Costs, ABeamFindsItsWayByALooseBoundAndThenImproves) {
  internal::Costing<DearPancakes> puzzle;
  internal::SearchProblemFor problem(puzzle, DearPancakes::Start());
  Budget budget({.expansions = 100'000});
  const Length first = problem.SolveQuickly(16, kDeadEnd, budget).found.value().length;
  EXPECT_LT(problem.SolveQuickly(256, first.cost, budget).found.value().length, first);
}

}  // namespace
}  // namespace puzzled::testing
