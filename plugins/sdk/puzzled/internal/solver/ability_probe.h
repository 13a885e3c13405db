#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// What an instance's abilities say of the states of a NumberedGraph, for the laws to check. One
// that the instance lacks gives nullopt.
class AbilityProbe {
 public:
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

  // A state that a move leads to, and the equal one that was numbered first.
  struct Twins {
    std::string text;
    std::string first_text;
    bool have_same_moves;
  };

  // For each of a player's moves. Nullopt if the state's == is the library's own.
  virtual std::optional<std::vector<Twins>> TwinsAfter(StateId state) = 0;

  virtual std::optional<Ranking> Rank(StateId state) = 0;
  virtual std::optional<std::vector<uint64_t>> RankMoves(uint64_t rank) = 0;
  virtual std::optional<Steps> LowerBound(StateId state) = 0;
  virtual std::optional<Steps> Shortcut(StateId state) = 0;

  // How the law of a tag that derives things is broken at this state, or an empty string.
  virtual std::optional<std::string> DerivationFault(StateId state) = 0;

  // The bound from each of `states` to the nearest of `targets`.
  virtual std::optional<std::vector<Steps>> BoundsTo(std::span<const StateId> targets,
                                                     std::span<const StateId> states) = 0;

  // A walker made at `state`, then at each of its branches.
  virtual std::optional<std::vector<Visit>> Walk(StateId state) = 0;

 protected:
  ~AbilityProbe() = default;
};

}  // namespace puzzled::internal
