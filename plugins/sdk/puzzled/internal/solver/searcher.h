#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "puzzled/internal/search/search.h"
#include "puzzled/internal/solver/path_state.h"
#include "puzzled/internal/waves/state_space.h"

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

// Searches from any state of a NumberedGraph that a player can reach.
class Searcher {
 public:
  // As an Instance's.
  virtual SearchResult LookUp(StateId from, Budget& budget) = 0;
  virtual SearchResult Solve(StateId from, const SearchOptions& options, Budget& budget) = 0;
  virtual void Play(StateId from, const Path& path, VisitStep visit) = 0;
  virtual Census Explore(StateId from, const std::function<void(uint64_t)>& on_layer,
                         Budget& budget) = 0;

  // As MeasureByMapping, for as long as any move is open and the budget lasts.
  virtual void MapEveryMove(StateId from, MoveDistances& after, Budget& budget) = 0;

  // Loads tables into the instance, for its searches and its abilities to use.
  virtual void LoadTables(LoadMode mode) = 0;

  // As Heuristic::MayTake, with the tables that are loaded now.
  virtual std::function<bool(StateId, Length rest)> MakeLengthTest() = 0;

  // Of radius 0. Null if the instance cannot be searched backwards.
  virtual std::unique_ptr<GoalBall> MakeGoalBall() = 0;

  // Every state that the start reaches, as `explore` counts them, with numbers of its own.
  virtual std::unique_ptr<StateSpace> MakeStateSpace() = 0;

  // For a search that has to go through every state that is as near as a goal, by moves of cost 1.
  // Null if the instance has any better way, or if its states cannot be packed.
  virtual std::unique_ptr<PackedGraph> PackForBlindSearch() = 0;

 protected:
  ~Searcher() = default;
};

}  // namespace puzzled::internal
