// Holds searches, counts, hints, analyses and beams to a naive search on random graphs, with costs
// and without.

#include <set>

#include "puzzled/internal/count/best_solutions.h"
#include "puzzled/internal/play/analysis.h"
#include "puzzled/internal/play/game.h"
#include "puzzled/internal/play/hints.h"
#include "tests/sdk/weighted_graph.h"

namespace puzzled::testing {
namespace {

using internal::Instance;
using internal::NumberedGraph;

Length LengthOf(const Instance& instance, const internal::Path& path) {
  Length length;
  internal::TextBuffer name;
  instance.Play(path, name, [&](absl::string_view move, Steps cost, const auto& /*state*/) {
    if (!move.empty()) length = length + Length::OfMove(cost);
    return true;
  });
  return length;
}

// The engine's choice, which is null, and each algorithm.
std::vector<const internal::Algorithm*> ChoicesOf(internal::AlgorithmSpan algorithms) {
  std::vector<const internal::Algorithm*> choices = {nullptr};
  choices.insert(choices.end(), algorithms.begin(), algorithms.end());
  return choices;
}

void CheckSearches(const WeightedGraph& graph, Instance& instance,
                   const internal::SearchProblem& problem) {
  for (const internal::Algorithm* forced : ChoicesOf(problem.algorithms())) {
    Budget budget;
    const SearchResult result = instance.Solve({forced, internal::kPathOfAnyLength}, budget);
    if (forced == nullptr || forced->role != internal::Algorithm::kLookUp) {
      const bool lacks_ranks =
          forced == &internal::DenseBfs::kAlgorithm && problem.profile().ranks == kTooManyStates;
      ASSERT_EQ(result.proved(),
                forced == nullptr || (forced->applies(problem.profile()) && !lacks_ranks));
    }
    if (!result.proved()) continue;
    ASSERT_EQ(result.length(), graph.distances[0]) << result.algorithm->name;
    if (graph.distances[0] == kNoWay) continue;
    ASSERT_EQ(result.cost.has_value(), graph.weighted);
    ASSERT_EQ(LengthOf(instance, result.path.value()), graph.distances[0]);
  }
}

// What an algorithm says it has measured is right, and has a best move.
void CheckMeasures(const WeightedGraph& graph, Instance& instance,
                   internal::AlgorithmSpan algorithms) {
  for (const internal::Algorithm* forced : ChoicesOf(algorithms)) {
    Budget budget;
    internal::MoveDistances after;
    const SearchResult result =
        instance.Solve({.forced = forced, .move_distances = &after}, budget);
    if (!result.proved()) continue;
    ASSERT_EQ(result.length(), graph.distances[0]) << result.algorithm->name;
    if (result.steps <= 0 || after.empty()) continue;
    bool has_best = false;
    for (size_t move = 0; move < after.size(); ++move) {
      if (!after[move]) continue;
      ASSERT_EQ(after[move], graph.distances[graph.successors[0][move]]) << result.algorithm->name;
      has_best |= graph.WayBy(0, move) == graph.distances[0];
    }
    ASSERT_TRUE(has_best) << result.algorithm->name;
  }
}

void CheckCount(const WeightedGraph& graph, Instance& instance) {
  if (graph.distances[0] == kNoWay) return;
  Budget budget;
  const std::unique_ptr<NumberedGraph> numbered = instance.NumberStates(budget);
  internal::BestSolutions best(*numbered, graph.distances[0], budget);
  std::vector<std::vector<std::string>> listed;
  best.ForEach([&](const std::vector<std::string>& moves) { listed.push_back(moves); });
  ASSERT_EQ(listed, graph.Solutions(0));
  ASSERT_EQ(best.Count(), std::to_string(listed.size()));
}

// Along a random game.
void CheckHintsAndReview(const WeightedGraph& graph, Instance& instance, std::mt19937& random) {
  Budget budget;
  const std::unique_ptr<NumberedGraph> numbered = instance.NumberStates(budget);
  std::vector<std::string> played;
  Steps spent = 0;
  Steps first_wasted = 0;
  for (int node = 0; played.size() < 4;) {
    const internal::Game game = Play(*numbered, played, budget);
    const internal::Hint hint =
        internal::HintMaker(*numbered, game.states.back(), budget).Make(nullptr);
    ASSERT_TRUE(hint.remaining.known());
    ASSERT_EQ(hint.remaining.length, graph.distances[node]);
    ASSERT_EQ(hint.moves.size(), graph.successors[node].size());
    for (Length last; const auto& [move, remaining] : hint.moves) {
      const size_t index = std::stoi(move.name);
      ASSERT_EQ(remaining.length, graph.distances[graph.successors[node][index]]);
      ASSERT_LE(std::exchange(last, graph.WayBy(node, index)), graph.WayBy(node, index));
    }
    if (graph.distances[0] != kNoWay) {
      ASSERT_EQ(ReviewGame(*numbered, game, budget, [](const internal::Review& /*so_far*/) {})
                    .first_wasted,
                first_wasted);
    }
    if (hint.moves.empty()) return;
    const size_t move =
        std::stoi(hint.moves[random() % 2 * random() % hint.moves.size()].move.name);
    played.push_back(std::to_string(move));
    spent += graph.costs[node][move];
    node = graph.successors[node][move];
    const bool lost = graph.distances[node].cost > graph.distances[0].cost - spent;
    if (lost && first_wasted == 0) first_wasted = std::ssize(played);
  }
}

void CheckAnalysis(const WeightedGraph& graph, Instance& instance) {
  uint64_t dead_ends = 0;
  std::optional<Length> farthest;
  for (const int node : graph.reachable) {
    const Length distance = graph.distances[node];
    dead_ends += distance == kNoWay ? 1 : 0;
    if (distance != kNoWay) farthest = std::max(distance, farthest.value_or(distance));
  }
  std::set<std::string> first_moves;
  for (const std::vector<std::string>& moves : graph.Solutions(0)) {
    if (!moves.empty()) first_moves.insert(moves[0]);
  }
  Budget budget;
  const internal::Analysis analysis = Analyze(instance, budget);
  ASSERT_EQ(analysis.par.length, graph.distances[0]);
  ASSERT_EQ(analysis.solutions, std::to_string(graph.Solutions(0).size()));
  ASSERT_EQ(analysis.best_first_moves, first_moves.size());
  ASSERT_EQ(analysis.states, graph.reachable.size());
  ASSERT_EQ(analysis.dead_ends, dead_ends);
  ASSERT_EQ(analysis.farthest.has_value(), farthest.has_value());
  if (!farthest) return;
  ASSERT_EQ(analysis.farthest->length, farthest);
  ASSERT_EQ(graph.distances[std::stoi(analysis.farthest->state)], farthest);
}

// A beam's solution is a real one. One that drops nothing finds one wherever there is one.
void CheckBeams(const WeightedGraph& graph, const Instance& instance,
                internal::SearchProblem& problem) {
  if (!problem.profile().has_bound || graph.IsGoal(0)) return;
  for (const size_t width : {1, 3, 1000}) {
    Budget budget;
    const internal::QuickResult beam = problem.SolveQuickly(width, kDeadEnd, budget);
    ASSERT_TRUE(beam.was_cut || beam.found.has_value() == (graph.distances[0] != kNoWay));
    if (!beam.found) continue;
    ASSERT_EQ(LengthOf(instance, beam.found->path), beam.found->length);
    ASSERT_TRUE(graph.weighted || beam.was_cut || beam.found->length == graph.distances[0]);
  }
}

template <typename P>
void CheckEveryCommand(const WeightedGraph& graph, const P& rules, std::mt19937& random) {
  internal::InstanceFor<P> instance;
  P& puzzle = internal::InstanceFor<P>::PuzzleOf(instance);
  puzzle = rules;
  internal::SearchProblemFor<P> problem(puzzle, puzzle.Start());
  CheckSearches(graph, instance, problem);
  CheckMeasures(graph, instance, problem.algorithms());
  CheckCount(graph, instance);
  CheckHintsAndReview(graph, instance, random);
  CheckAnalysis(graph, instance);
  CheckBeams(graph, instance, problem);
}

// These reach each part of the queue.
constexpr std::array<Steps, 5> kMaxCosts = {WeightedGraph::kUnit, 0, 1, 9, 200};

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
