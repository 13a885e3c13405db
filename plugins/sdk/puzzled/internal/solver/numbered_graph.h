#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/search/plan.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// The states of one prepared Instance, as numbers, so that hints, levels, judging and the laws are
// compiled once and not for every puzzle. States are numbered as they are met; once the budget has
// stopped, a new one is given as the start. An ability that the puzzle lacks gives nullopt.
class NumberedGraph {
 public:
  static constexpr StateId kStart = 0;

  struct Move {
    StateId to;
    std::string name;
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

  virtual bool IsGoal(StateId state) = 0;
  virtual std::string Text(StateId state) = 0;
  virtual Picture Draw(StateId state) = 0;

  virtual std::vector<Move> Moves(StateId state) = 0;
  virtual std::vector<StateId> Successors(StateId state) = 0;

  // Those of Moves, and then those that only a player makes.
  virtual std::vector<Move> PlayerMoves(StateId state) = 0;

  // As Instance's, from any state that a player can reach.
  virtual SearchResult LookUp(StateId from, Budget& budget) = 0;
  virtual SearchResult Solve(StateId from, const SearchOptions& options, Budget& budget) = 0;

  // Loads tables into the instance, for all the members here to use.
  virtual void LoadTables(LoadMode mode) = 0;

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
