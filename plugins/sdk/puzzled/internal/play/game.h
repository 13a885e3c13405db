// A player's moves: whether they are legal, how good they were, and what to play next.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

// As puzzled.v1.Distance.
struct Distance {
  bool known() const { return stop == Budget::Stop::kNone; }

  Steps steps = kNoPath;  // If it is not known, a lower bound.
  Budget::Stop stop = Budget::Stop::kNone;
};

struct Game {
  std::vector<StateId> states;  // The start, then one for each move up to the first illegal one.
  bool legal = true;
};

// kLoose also takes the other case, and the other notation for a square, where that is unambiguous.
enum class Spelling { kExact, kLoose };

Game Play(NumberedGraph& graph, std::span<const std::string> moves, Budget& budget,
          Spelling spelling);

std::vector<std::string> LegalMoves(NumberedGraph& graph, StateId state);

struct LegalMove {
  NumberedGraph::Move move;
  Distance remaining;
};

struct Hint {
  Distance remaining;
  std::vector<LegalMove> moves;  // Best first.
};

// The searches of these two share the budget. It stops only if it is cancelled.
Hint MakeHint(NumberedGraph& graph, StateId state, Budget& budget);

struct Review {
  Distance remaining;
  Distance par;
  std::optional<Steps> first_wasted;  // As puzzled.v1.VerifyResponse.first_wasted.
};

Review ReviewGame(NumberedGraph& graph, const Game& game, Budget& budget);

}  // namespace puzzled::internal
