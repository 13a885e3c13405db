#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/budget/verdict.h"
#include "puzzled/internal/search/strategy.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// One instance of a puzzle with its states as numbers, so that hints, levels, judging and the laws
// are compiled once, in the library, and not for every puzzle. States are numbered from 0 as they
// are met; once its budget has stopped, a new one is given as the start. An ability that the puzzle
// lacks gives nullopt.
class Model {
 public:
  struct Move {
    StateId to;
    std::string name;
  };

  struct Ranking {
    uint64_t rank, count;
    std::optional<StateId> unranked;  // If the rank is in range.
  };

  // Where a walker stands, and the bound that it gives there.
  struct Visit {
    StateId state;
    Steps bound;
  };

  virtual ~Model() = default;

  virtual StateId Start() = 0;
  virtual bool IsGoal(StateId state) = 0;
  virtual std::vector<Move> Moves(StateId state) = 0;
  virtual std::string Text(StateId state) = 0;
  virtual Picture Draw(StateId state) = 0;

  // As Moves: without the names; and with those that only a player makes.
  virtual std::vector<StateId> Successors(StateId state) = 0;
  virtual std::vector<Move> PlayerMoves(StateId state) = 0;

  // Searches from a state that the start can reach, as a solve would.
  virtual Verdict Solve(StateId from, Budget& budget, Path<StateId>& path) = 0;

  // Waits for the puzzle's tables, unless the budget stops.
  virtual void LoadTables() = 0;

  virtual std::optional<std::vector<StateId>> Goals() = 0;
  virtual std::optional<std::vector<StateId>> Predecessors(StateId state) = 0;
  virtual std::optional<Ranking> Rank(StateId state) = 0;
  virtual std::optional<std::vector<uint64_t>> RankMoves(uint64_t rank) = 0;
  virtual std::optional<Steps> LowerBound(StateId state) = 0;
  virtual std::optional<Steps> BoundBetween(StateId from, StateId to) = 0;
  virtual std::optional<Steps> Shortcut(StateId state) = 0;

  // A walker made at `state`, then at each of its branches.
  virtual std::optional<std::vector<Visit>> Walk(StateId state) = 0;
};

}  // namespace puzzled::internal
