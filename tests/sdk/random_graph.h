// Random graphs, and puzzles on them whose abilities are lawful but as odd as the laws allow.

#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>

#include "tests/puzzles/oracle.h"

namespace puzzled::testing {

// The number of moves from each node to the nearest of `targets`, or kNoPath.
inline std::vector<Steps> DistancesTo(const std::vector<int>& targets,
                                      const std::vector<std::vector<int>>& predecessors) {
  constexpr int kBeyondTargets = -1;
  const NaiveSearch naive(kBeyondTargets, [&](int node) {
    return node == kBeyondTargets ? targets : predecessors[node];
  });
  std::vector<Steps> distances(predecessors.size(), kNoPath);
  for (const int node : naive.states()) {
    if (node != kBeyondTargets) distances[node] = naive.Distance(node) - 1;
  }
  return distances;
}

// Any bound that is lawful for a state at this distance.
inline Steps OddBound(Steps distance, uint64_t roll) {
  const auto small = static_cast<Steps>(roll / 8 % 5);
  if (roll % 8 == 0) return std::numeric_limits<Steps>::min() + small;
  if (roll % 8 == 1) return -small;
  if (distance != kNoPath) return roll % 2 == 0 ? distance : distance - small;
  return roll % 2 == 0 ? kDeadEnd - small : small;
}

// It has loops, parallel moves, and parts that node 0 does not reach.
struct RandomGraph {
  RandomGraph(int size, bool reversible, bool ranks_every_node, std::mt19937& random)
      : successors(size), predecessors(size), ranks(size), nodes_by_rank(size), key(random()) {
    const auto any_node = [&] { return static_cast<int>(random() % size); };
    const auto join = [&](int from, int to) {
      successors[from].push_back(to);
      predecessors[to].push_back(from);
    };
    const auto edges = size * (2 + random() % 4) / (reversible ? 4 : 2);
    for (uint64_t edge = 0; edge < edges; ++edge) {
      const int from = any_node();
      const int to = any_node();
      join(from, to);
      if (reversible) join(to, from);
    }

    std::iota(ranks.begin(), ranks.end(), 0);
    std::shuffle(ranks.begin(), ranks.end(), random);
    const NaiveSearch from_zero(0, [&](int node) { return successors[node]; });
    reachable = from_zero.states();
    for (int node = 0; node < size; ++node) {
      const bool ranked = ranks_every_node || from_zero.Distance(node) != kNoPath;
      nodes_by_rank[ranks[node]] = ranked ? node : any_node();
      // The others share a rank with a reachable node, or have one that is out of range.
      if (!ranked) ranks[node] = random() % (size + size / 4 + 1);
    }
  }

  std::vector<std::vector<int>> successors;
  std::vector<std::vector<int>> predecessors;
  std::vector<int> reachable;
  std::vector<uint64_t> ranks;
  std::vector<int> nodes_by_rank;
  uint64_t key;
};

// The Branch of a walker that is `at` a node with these successors.
int BranchTo(const std::vector<int>& successors, auto& walker, int most, auto visit) {
  const int from = walker.at;
  int cut = kNothingCut;
  for (const int next : successors) {
    walker.at = next;
    if (walker.bound() > most) {
      cut = std::min(cut, walker.bound());
    } else if (!visit()) {
      break;
    }
  }
  walker.at = from;
  return cut;
}

// What a puzzle has beyond its moves. With neither of the first two, it only has IsGoal.
enum Ability : unsigned {
  kOneGoal = 1 << 0,
  kGoalList = 1 << 1,
  kReverseMoves = 1 << 2,
  kUndoableMoves = 1 << 3,
  kRankMoves = 1 << 4,
  kSparseRanks = 1 << 5,
  kLeaps = 1 << 6,
  kBoundTo = 1 << 7,
  kWalker = 1 << 8,
  kTables = 1 << 9,
};

// A start and goals on a graph. It always has ranks, a key, a bound and a shortcut, since those
// only add algorithms, and a test can leave algorithms out.
template <unsigned kAbilities>
class GraphPuzzle {
 public:
  using State = int;

  static constexpr bool Has(unsigned abilities) { return (kAbilities & abilities) != 0; }
  static constexpr bool kReversible = Has(kUndoableMoves);
  static constexpr bool kUnusedRanks = Has(kSparseRanks);

  GraphPuzzle(const RandomGraph& graph, std::mt19937& random)
      : graph_(&graph),
        start_(graph.reachable[random() % graph.reachable.size()]),
        shortcut_reach_(static_cast<Steps>(random() % 4)) {
    goals_.resize(Has(kOneGoal) ? 1 : random() % 4);
    for (int& goal : goals_) goal = static_cast<int>(random() % graph.ranks.size());
    distances_ = DistancesTo(goals_, graph.predecessors);
    rolls_.resize(distances_.size());
    std::generate(rolls_.begin(), rolls_.end(), std::ref(random));
  }

  // The first shortest path in move order, by the oracle. Empty if there is none.
  std::vector<int> NaivePath() const {
    const NaiveSearch naive(start_, [&](int node) { return graph_->successors[node]; });
    for (const int node : naive.states()) {
      if (distances_[node] == 0) return naive.PathTo(node);
    }
    return {};
  }

  State Start() const { return start_; }
  static std::string Text(State node) { return std::to_string(node); }

  void Moves(State node, auto move) const {
    for (const int next : graph_->successors[node]) move(next);
  }

  State Goal() const
    requires(Has(kOneGoal))
  {
    return goals_[0];
  }

  bool IsGoal(State node) const
    requires(!Has(kOneGoal))
  {
    return distances_[node] == 0;
  }

  void Goals(auto goal) const
    requires(Has(kGoalList))
  {
    for (const int node : goals_) goal(node);
  }

  void ReverseMoves(State node, auto from) const
    requires(Has(kReverseMoves))
  {
    for (const int previous : graph_->predecessors[node]) from(previous);
  }

  uint64_t StateCount() const { return graph_->ranks.size(); }
  uint64_t Rank(State node) const { return graph_->ranks[node]; }
  State Unrank(uint64_t rank) const { return graph_->nodes_by_rank.at(rank); }
  uint64_t GraphKey() const { return graph_->key; }

  auto RankMoves() const
    requires(Has(kRankMoves))
  {
    return [this](uint64_t rank, auto visit) {
      visit(rank);
      Moves(Unrank(rank), [&](State next) { visit(Rank(next)); });
    };
  }

  Steps LowerBound(State node) const {
    return OddBound(distances_[node], has_tables_ ? rolls_[node] / 64 : rolls_[node]);
  }

  void LoadTables(Tables& /*tables*/)
    requires(Has(kTables))
  {
    has_tables_ = true;
  }

  // Beside a walker, it has to know every state that has no solution.
  std::optional<Steps> Shortcut(State node) const {
    const Steps distance = distances_[node];
    const bool known =
        distance == kNoPath ? Has(kWalker) || rolls_[node] % 3 == 0 : distance < shortcut_reach_;
    return known ? std::optional(distance) : std::nullopt;
  }

  auto BoundTo(const std::vector<State>& targets) const
    requires(Has(kBoundTo))
  {
    return [this, distances = DistancesTo(targets, graph_->predecessors)](State node) {
      return OddBound(distances[node], rolls_[node] / 4096);
    };
  }

  void Leaps(State node, auto leap) const
    requires(Has(kLeaps))
  {
    Moves(node, [&](State next) {
      if (rolls_[next] % 2 == 0) Moves(next, [&](State far) { leap(far, 2); });
      leap(next, 1);
    });
  }

  State Stride(State from, State to, State /*at*/) const {
    const std::vector<int>& after = graph_->successors[from];
    const std::vector<int>& before = graph_->predecessors[to];
    return *std::find_first_of(after.begin(), after.end(), before.begin(), before.end());
  }

  auto WalkFrom(State node) const
    requires(Has(kWalker))
  {
    return Walker{this, node};
  }

 private:
  struct Walker {
    State state() const { return at; }
    int bound() const {
      return static_cast<int>(std::clamp<Steps>(puzzle->LowerBound(at), -kNothingCut, kNothingCut));
    }

    int Branch(int most, auto visit) {
      return BranchTo(puzzle->graph_->successors[at], *this, most, visit);
    }

    const GraphPuzzle* puzzle;
    State at;
  };

  const RandomGraph* graph_;
  State start_;
  Steps shortcut_reach_;
  std::vector<int> goals_;
  std::vector<Steps> distances_;
  std::vector<uint64_t> rolls_;
  bool has_tables_ = false;
};

}  // namespace puzzled::testing
