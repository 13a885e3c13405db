// How the algorithms see a puzzle's rules. It hides which of the alternatives in rules.h the puzzle
// took and which abilities the instance has, and it is where bounds are clamped and ranks are
// checked.

#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "puzzled/internal/rules/bounds.h"
#include "puzzled/internal/rules/contradiction.h"
#include "puzzled/internal/rules/costs.h"
#include "puzzled/internal/rules/facts.h"
#include "puzzled/internal/rules/length.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

// Which of a state's moves, counted from 0 in the order of Moves.
using MoveIndex = uint32_t;

// The moves from a start. States would not do, since two moves may join the same two states.
using Path = std::vector<MoveIndex>;

template <typename State>
struct Edge {
  // In place of the move, on an edge that stands for a row of moves.
  static constexpr MoveIndex kLeap = std::numeric_limits<MoveIndex>::max();

  // Likewise, where the length of the row is not known. It counts as one move.
  static constexpr MoveIndex kRoughLeap = kLeap - 1;

  Length length() const { return {cost, steps}; }

  const State& to;
  MoveIndex move;
  Steps cost;
  Steps steps = 1;
};

enum class Direction { kForwards, kBackwards };

// Of leaps; see the tag Guided.
enum class Precision { kExact, kRough };

[[noreturn]] void RefuseUnrankedClass();
[[noreturn]] void RefuseRank(uint64_t rank, uint64_t count);

// A puzzle's ranks. Their law covers only the states that the start can reach.
template <typename P>
class Ranks {
 public:
  using State = StateOf<P>;

  Ranks(const P& puzzle, uint64_t count) : puzzle_(puzzle), count_(count) {}

  uint64_t count() const { return count_; }
  State Unrank(uint64_t rank) const { return puzzle_.Unrank(rank); }

  // For a state that the start can reach.
  uint64_t OfReachable(const State& state) const {
    const uint64_t rank = puzzle_.Rank(state);
    if (rank >= count_) [[unlikely]] {
      RefuseRank(rank, count_);
    }
    return rank;
  }

  // For any other state, such as a goal. Nullopt proves that the start cannot reach it.
  std::optional<uint64_t> OfAny(const State& state) const {
    const uint64_t rank = puzzle_.Rank(state);
    if (rank >= count_ || Unrank(rank) != state) return std::nullopt;
    return rank;
  }

  // That of its canonical state, if the graph ranks classes.
  uint64_t OfClass(const State& state) const {
    const std::optional<uint64_t> rank = OfAny(CanonicalOf(puzzle_, state));
    if (!rank) [[unlikely]] {
      RefuseUnrankedClass();
    }
    return *rank;
  }

 private:
  const P& puzzle_;
  const uint64_t count_;
};

// A prepared puzzle as a graph with a start. It refers to the puzzle, which must outlive it. A
// member that needs an ability may be used only if the puzzle has it.
template <typename P>
class PuzzleGraph {
 public:
  using State = StateOf<P>;

  // Whether RankMoves may be asked about every rank below the count.
  static constexpr bool kEveryRankIsAState = !requires { requires P::kUnusedRanks; };

  explicit PuzzleGraph(const P& puzzle) : PuzzleGraph(puzzle, puzzle.Start()) {}
  PuzzleGraph(const P& puzzle, State start) : puzzle_(puzzle), start_(std::move(start)) {}

  const P& puzzle() const { return puzzle_; }
  const State& start() const { return start_; }
  const Facts& facts() const { return facts_.get(); }
  bool weighted() const { return IsWeighted(puzzle_); }
  bool searchable_backwards() const { return IsSearchableBackwards(facts()); }
  bool symmetric() const { return HasSymmetry<P> && facts().symmetric; }

  // Of a guess, or 0 if the instance has none.
  size_t measures() const {
    if constexpr (HasGuess<P>) {
      if (facts().guided) return puzzle_.PuzzledMeasures();
    }
    return 0;
  }

  // Whether a search from the goals may go by classes. The law is only about where moves lead, so
  // the states of one class may come from different classes, unless the moves can be undone.
  bool merges_backwards() const { return symmetric() && facts().reversible; }

  // Only if it is symmetric.
  decltype(auto) Canonical(const State& state) const { return CanonicalOf(puzzle_, state); }

  std::string Text(const State& state) const { return puzzle_.Text(state); }

  State Goal() const { return puzzle_.Goal(); }

  bool IsGoal(const State& state) const {
    if constexpr (HasGoalTest<P>) {
      return puzzle_.IsGoal(state);
    } else {
      return state == puzzle_.Goal();
    }
  }

  void ForEachGoal(auto visit) const {
    if constexpr (HasGoalList<P>) {
      puzzle_.Goals([&](const State& goal) { visit(goal); });
    } else {
      visit(puzzle_.Goal());
    }
  }

  // Calls `visit(edge)` for each move, in order.
  void ForEachEdge(const State& from, auto visit) const {
    MoveIndex move = 0;
    puzzle_.Moves(from, [&](const State& to, const auto&... pieces) {
      visit(Edge<State>{to, move, CostOf(from, pieces...)});
      ++move;
    });
  }

  // As ForEachEdge, and then the same for the moves that only a player makes.
  void ForEachPlayerEdge(const State& from, auto visit) const {
    [[maybe_unused]] MoveIndex move = 0;
    ForEachEdge(from, [&](Edge<State> edge) {
      visit(edge);
      ++move;
    });
    if constexpr (HasMoreMoves<P>) {
      puzzle_.MoreMoves(from, [&](const State& to, const auto&... pieces) {
        visit(Edge<State>{to, move, CostOf(from, pieces...)});
        ++move;
      });
    }
  }

  // The cost of a move from `from`, given what the rules passed after its next state.
  Steps CostOf([[maybe_unused]] const State& from, const auto&... pieces) const {
    const Steps cost = CostAmong<P>(pieces...);
    if constexpr (HasCosts<P>) {
      if (cost < 0) [[unlikely]] {
        RefuseCost(from, cost);
      }
    }
    return cost;
  }

  // As ForEachEdge, but by leaps if the puzzle has them. They end early once `wanted()` is false.
  void ForEachLongEdge(const State& from, [[maybe_unused]] auto wanted, auto visit,
                       [[maybe_unused]] Precision precision = Precision::kExact) const {
    if constexpr (HasLeaps<P>) {
      if (facts().leaps) {
        puzzle_.Leaps(from, Leap<decltype(wanted), decltype(visit)>{wanted, visit, precision});
        return;
      }
    }
    if constexpr (!HasLeaps<P> || HasFacts<P>) ForEachEdge(from, visit);
  }

  // Calls `visit(previous)` for each state with a move to this one.
  void ForEachPredecessor(const State& state, auto visit) const {
    if constexpr (HasReverseMoves<P>) {
      if (facts().reverse_moves) {
        puzzle_.ReverseMoves(state, [&](const State& previous) { visit(previous); });
        return;
      }
    }
    if constexpr (!HasReverseMoves<P> || HasFacts<P>) {
      ForEachEdge(state, [&](Edge<State> edge) { visit(edge.to); });
    }
  }

  // Calls `visit(state)` for where each move leads, or backwards, for where each comes from.
  template <Direction kDirection>
  void ForEachNeighbour(const State& state, auto visit) const {
    if constexpr (kDirection == Direction::kForwards) {
      ForEachEdge(state, [&](Edge<State> edge) { visit(edge.to); });
    } else {
      ForEachPredecessor(state, visit);
    }
  }

  // Whether the two states are equal, or have one canonical state.
  bool AreAlike(const State& a, const State& b) const {
    return a == b || (symmetric() && Canonical(a) == Canonical(b));
  }

  // The first of the cheapest moves that lead from `from` to a state like `to`. Throws a
  // Contradiction if none does.
  [[gnu::noinline]] Edge<State> EdgeBetween(const State& from, const State& to) const {
    std::optional<MoveIndex> move;
    Steps cost = 0;
    ForEachEdge(from, [&](Edge<State> edge) {
      if ((move && edge.cost >= cost) || !AreAlike(edge.to, to)) return;
      move = edge.move;
      cost = edge.cost;
    });
    if (!move) RefusePathAt(from);
    return {to, *move, cost};
  }

  MoveIndex MoveBetween(const State& from, const State& to) const {
    return EdgeBetween(from, to).move;
  }

  [[noreturn, gnu::cold]] void RefusePathAt(const State& state) const {
    throw Contradiction("no move from ", Text(state), " goes on along the path that they promised");
  }

  // 0 if the instance has none.
  Steps LowerBound([[maybe_unused]] const State& state) const {
    if constexpr (HasLowerBound<P>) {
      if (facts().lower_bound) return ClampBound(puzzle_.LowerBound(state));
    }
    return 0;
  }

  // A function from a state to a bound on its distance to the nearest of `targets`.
  auto BoundTo(const std::vector<State>& targets) const {
    return
        [bound = puzzle_.BoundTo(targets)](const State& state) { return ClampBound(bound(state)); };
  }

  auto WalkFrom(const State& state) const {
    return ClampedWalker<decltype(puzzle_.WalkFrom(state))>(puzzle_, state);
  }

  // The fewest moves to a goal, or kNoPath; nullopt if the puzzle does not know it.
  std::optional<Steps> KnownDistance([[maybe_unused]] const State& state) const {
    if constexpr (HasShortcut<P>) {
      if (!facts().shortcut) return std::nullopt;
      const std::optional<Steps> steps = puzzle_.Shortcut(state);
      return steps == kDeadEnd ? kNoPath : steps;
    } else {
      return std::nullopt;
    }
  }

  // The number of ranks, or kTooManyStates if there are none.
  uint64_t CountRanks() const {
    if constexpr (HasRanks<P>) {
      return facts().ranks ? puzzle_.StateCount() : kTooManyStates;
    } else {
      return kTooManyStates;
    }
  }

  Ranks<P> ranks() const { return Ranks<P>(puzzle_, CountRanks()); }

  // Whether canonical states have ranks. They need not, since the start may reach none of them.
  bool RanksClasses() const { return symmetric() && ranks().OfAny(Canonical(start_)).has_value(); }

  // The puzzle's mover on ranks, or a placeholder if it has none.
  auto RankMoves() const {
    if constexpr (HasRankMoves<P>) {
      return puzzle_.RankMoves();
    } else {
      return AnyCallback();
    }
  }

  // Equal for instances that differ in their start and goal alone.
  decltype(auto) Key() const { return puzzle_.GraphKey(); }

 private:
  // What a puzzle's Leaps is given.
  template <typename IsWanted, typename Visit>
  struct Leap {
    bool Wanted() const { return wanted(); }
    bool MayBeRough() const { return precision == Precision::kRough; }
    void Rough(const State& to) const {
      if (!MayBeRough()) throw Contradiction("a leap is rough, though MayBeRough() is false");
      if (wanted()) visit(Edge<State>{to, Edge<State>::kRoughLeap, 1});
    }
    void operator()(const State& to, Steps steps) const {
      if (wanted()) visit(Edge<State>{to, Edge<State>::kLeap, steps, steps});
    }
    void operator()(const State& to, Cost cost, Steps steps) const {
      if (cost.value < 0) throw Contradiction("a leap costs ", cost.value, ", which is negative");
      if (wanted()) visit(Edge<State>{to, Edge<State>::kLeap, CostAmong<P>(cost), steps});
    }

    IsWanted& wanted;
    Visit& visit;
    Precision precision;
  };

  [[noreturn, gnu::cold]] void RefuseCost(const State& from, Steps cost) const {
    throw Contradiction("a move from ", Text(from), " costs ", cost,
                        ", and no cost may be negative");
  }

  const P& puzzle_;
  const State start_;
  [[no_unique_address]] const FactsOf<P> facts_{puzzle_};
};

}  // namespace puzzled::internal
