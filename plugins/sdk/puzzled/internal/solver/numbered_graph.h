#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/search/plan.h"
#include "puzzled/internal/solver/path_state.h"
#include "puzzled/internal/waves/nearest_first.h"

namespace puzzled::internal {

// The states within so many moves of a goal.
class GoalBall {
 public:
  virtual ~GoalBall() = default;

  virtual Steps radius() const = 0;

  // The number of states at just that distance.
  virtual size_t rim_size() const = 0;

  // Adds 1 to the radius. It means nothing if the budget stops.
  virtual void Widen() = 0;

  // The fewest moves to a goal, if that is within the radius.
  virtual std::optional<Steps> Distance(StateId state) const = 0;
};

// The states of one prepared Instance, as numbers, so that hints, levels, judging and the laws are
// compiled once and not for every puzzle. States are numbered as they are met; once the budget has
// stopped, a new one is given as the start. An ability that the puzzle lacks gives nullopt.
class NumberedGraph {
 public:
  static constexpr StateId kStart = 0;

  struct Move {
    StateId to;
    std::string name;
    Steps cost;
  };

  struct Ranking {
    uint64_t rank;
    uint64_t count;
    std::optional<StateId> unranked;  // If the rank is in range.
  };

  // Where a walker stands, and the bound that it gives there.
  struct Visit {
    StateId state;
    Steps bound;
  };

  virtual ~NumberedGraph() = default;

  virtual bool weighted() const = 0;
  virtual bool reversible() const = 0;

  virtual bool IsGoal(StateId state) = 0;
  virtual std::string Text(StateId state) = 0;
  virtual Picture Draw(StateId state) = 0;

  virtual std::vector<Move> Moves(StateId state) = 0;
  virtual std::vector<StateId> Successors(StateId state) = 0;

  // Those of Moves, and then those that only a player makes.
  virtual std::vector<Move> PlayerMoves(StateId state) = 0;

  // These append the same moves without their names, which is much quicker.
  virtual void ListArcs(StateId state, std::vector<Arc>& arcs) = 0;
  virtual void ListPlayerArcs(StateId state, std::vector<Arc>& arcs) = 0;

  // As Instance's, from any state that a player can reach.
  virtual SearchResult LookUp(StateId from, Budget& budget) = 0;
  virtual SearchResult Solve(StateId from, const SearchOptions& options, Budget& budget) = 0;
  virtual void Play(StateId from, const Path& path, VisitStep visit) = 0;
  virtual Census Explore(StateId from, const std::function<void(uint64_t)>& on_layer,
                         Budget& budget) = 0;

  // As MeasureByMapping, for as long as any move is open and the budget lasts.
  virtual void MapEveryMove(StateId from, MoveDistances& after, Budget& budget) = 0;

  // Loads tables into the instance, for all the members here to use.
  virtual void LoadTables(LoadMode mode) = 0;

  // Gives a test, with the tables that are loaded now, for a state from which no goal costs less
  // than `cost`. It is false only if none costs just that, or if the budget stops.
  virtual std::function<bool(StateId, Steps cost)> MakeCostTest() = 0;

  // Of radius 0. Null if the puzzle cannot be searched backwards.
  virtual std::unique_ptr<GoalBall> MakeGoalBall() = 0;

  // The rest give what the rules say, for the laws to check.
  virtual std::optional<std::vector<StateId>> Goals() = 0;
  virtual std::optional<std::vector<StateId>> Predecessors(StateId state) = 0;
  virtual std::optional<Ranking> Rank(StateId state) = 0;
  virtual std::optional<std::vector<uint64_t>> RankMoves(uint64_t rank) = 0;
  virtual std::optional<Steps> LowerBound(StateId state) = 0;
  virtual std::optional<Steps> Shortcut(StateId state) = 0;

  // How the law of the tag Permutes is broken at this state, or an empty string.
  virtual std::optional<std::string> PermutesFault(StateId state) = 0;

  // The bound from each of `states` to the nearest of `targets`.
  virtual std::optional<std::vector<Steps>> BoundsTo(std::span<const StateId> targets,
                                                     std::span<const StateId> states) = 0;

  // A walker made at `state`, then at each of its branches.
  virtual std::optional<std::vector<Visit>> Walk(StateId state) = 0;
};

}  // namespace puzzled::internal
