// Puzzles on random graphs whose moves have costs, and what a naive search makes of them.

#pragma once

#include <string>
#include <vector>

#include "tests/sdk/fact_bits.h"
#include "tests/sdk/random_graph.h"

namespace puzzled::testing {

using internal::kNoWay;
using internal::Length;

// A move and its reverse seldom cost the same.
struct WeightedGraph : RandomGraph {
  WeightedGraph(int size, bool reversible, Steps max_cost, std::mt19937& random)
      : RandomGraph(size, reversible, /*ranks_every_node=*/true, random),
        costs(size),
        goals(1 + random() % 2),
        weighted(max_cost != kUnit) {
    for (int node = 0; node < size; ++node) {
      costs[node].resize(successors[node].size());
      for (Steps& cost : costs[node]) {
        cost = weighted ? static_cast<Steps>(random() % (max_cost + 1)) : 1;
      }
      rolls.push_back(random());
    }
    for (int& goal : goals) goal = reachable[random() % reachable.size()];
    if (random() % 4 == 0) goals = {static_cast<int>(random() % size)};
    MeasureDistances();
  }

  // As `max_cost`, it makes every move cost 1.
  static constexpr Steps kUnit = -1;

  bool IsGoal(int node) const { return std::ranges::count(goals, node) > 0; }

  // The names of the moves of every best solution from `node`, in order.
  std::vector<std::vector<std::string>> Solutions(int node) const {
    if (IsGoal(node)) return {{}};
    std::vector<std::vector<std::string>> solutions;
    for (size_t move = 0; move < successors[node].size() && distances[node] != kNoWay; ++move) {
      if (WayBy(node, move) != distances[node]) continue;
      for (std::vector<std::string>& rest : Solutions(successors[node][move])) {
        rest.insert(rest.begin(), std::to_string(move));
        solutions.push_back(std::move(rest));
      }
    }
    return solutions;
  }

  Length WayBy(int node, size_t move) const {
    const Length rest = distances[successors[node][move]];
    return rest == kNoWay ? kNoWay : Length{rest.cost + costs[node][move], rest.steps + 1};
  }

  std::vector<std::vector<Steps>> costs;
  std::vector<int> goals;
  bool weighted;
  std::vector<uint64_t> rolls;
  std::vector<Length> distances;
  int sheets = 1;  // So many nodes in a row play alike.

  // By Bellman and Ford's method, which needs no queue.
  void MeasureDistances() {
    distances.assign(successors.size(), kNoWay);
    for (const int goal : goals) distances[goal] = {};
    bool changed = true;
    while (changed) {
      changed = false;
      for (int node = 0; node < std::ssize(successors); ++node) {
        for (size_t move = 0; move < successors[node].size(); ++move) {
          changed |= WayBy(node, move) < distances[node];
          distances[node] = std::min(distances[node], WayBy(node, move));
        }
      }
    }
  }
};

enum WeightedAbility : unsigned {
  kFromBothEnds = 1 << 0,
  kUndoable = 1 << 1,
  kRanked = 1 << 2,
  kBounded = 1 << 3,
};

template <unsigned kAbilities>
struct WeightedRules {
  using State = int;

  static constexpr bool Has(unsigned abilities) { return (kAbilities & abilities) != 0; }
  static constexpr bool kReversible = Has(kUndoable);

  static State Start() { return 0; }
  bool IsGoal(State node) const { return graph->IsGoal(node); }
  bool UnitCosts() const { return !graph->weighted; }
  static std::string Text(State node) { return std::to_string(node); }

  void Moves(State node, auto move) const {
    for (size_t index = 0; index < graph->successors[node].size(); ++index) {
      move(graph->successors[node][index], Cost{graph->costs[node][index]}, index);
    }
  }

  void Goals(auto goal) const
    requires(Has(kFromBothEnds))
  {
    for (const int node : graph->goals) goal(node);
  }

  void ReverseMoves(State node, auto from) const
    requires(Has(kFromBothEnds) && !kReversible)
  {
    for (const int previous : graph->predecessors[node]) from(previous);
  }

  uint64_t StateCount() const
    requires(Has(kRanked))
  {
    return graph->ranks.size();
  }
  uint64_t Rank(State node) const { return graph->ranks[node]; }
  State Unrank(uint64_t rank) const { return graph->nodes_by_rank[rank]; }

  auto RankMoves() const
    requires(Has(kRanked) && kReversible)
  {
    return [this](uint64_t rank, auto visit) {
      for (const int next : graph->successors[Unrank(rank)]) visit(Rank(next));
    };
  }

  Steps LowerBound(State node) const
    requires(Has(kBounded))
  {
    const Length distance = graph->distances[node];
    return OddBound(distance == kNoWay ? kNoPath : distance.cost, graph->rolls[node]);
  }

  const WeightedGraph* graph = nullptr;
};

template <unsigned kAbilities>
using WeightedPuzzle = internal::Costing<WeightedRules<kAbilities>>;

// It has every member, and the facts say which count.
struct RulesWithEveryAbility : WeightedRules<kFromBothEnds | kUndoable | kRanked | kBounded> {
  RulesWithEveryAbility() = default;
  RulesWithEveryAbility(const WeightedGraph& on, Facts chosen)
      : WeightedRules{&on}, facts(chosen), steps(DistancesTo(on.goals, on.predecessors)) {
    facts.min_cost = 200;
    for (const std::vector<Steps>& costs : on.costs) {
      for (const Steps cost : costs) facts.min_cost = std::min(facts.min_cost, cost);
    }
  }

  Facts InstanceFacts() const { return facts; }

  void ReverseMoves(State node, auto from) const {
    for (const int previous : graph->predecessors[node]) from(previous);
  }

  std::optional<Steps> Shortcut(State node) const {
    return steps[node] < 2 ? std::optional(steps[node]) : std::nullopt;
  }

  // Through a state with only one move.
  void Leaps(State node, auto leap) const {
    Moves(node, [&](State next, Cost cost, size_t /*name*/) {
      leap(next, cost, 1);
      if (graph->successors[next].size() != 1 || Via(node, graph->successors[next][0]) != next) {
        return;
      }
      leap(graph->successors[next][0], Cost{cost.value + graph->costs[next][0]}, 2);
    });
  }

  State Stride(State from, State to, State /*at*/) const { return Via(from, to); }

  State Via(State from, State to) const {
    return *std::ranges::find_if(graph->successors[from], [&](State next) {
      return graph->successors[next] == std::vector{to};
    });
  }

  struct Walker {
    State state() const { return at; }
    int bound() const {
      return rules->steps[at] == kNoPath ? kNothingCut : static_cast<int>(rules->steps[at] / 2);
    }

    int Branch(int most, auto visit) {
      return BranchTo(rules->graph->successors[at], *this, most, visit);
    }

    const RulesWithEveryAbility* rules;
    State at;
  };

  Walker WalkFrom(State node) const { return {this, node}; }

  Facts facts;
  std::vector<Steps> steps;  // The fewest moves to a goal.
};

}  // namespace puzzled::testing
