// A player's moves: whether they are legal, and how good they were.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/play/distances.h"
#include "puzzled/internal/play/spelling.h"

namespace puzzled::internal {

struct Game {
  std::vector<StateId> states;     // The start, then one for each move up to the first illegal one.
  std::vector<Steps> spent = {0};  // The cost so far, at each of those.
  std::vector<std::string> moves = {};      // Their own names.
  std::optional<std::string> illegal = {};  // As it was typed.
};

Game Play(NumberedGraph& graph, std::span<const std::string> words, Budget& budget,
          Spelling spelling = {});

std::vector<std::string> LegalMoves(NumberedGraph& graph, StateId state);

struct Review {
  Distance remaining;
  Distance par;
  std::optional<Steps> first_wasted = {};  // As puzzled.v1.VerifyResponse.first_wasted.
};

// The searches share the budget, which stops only if it is cancelled. `on_step` hears what is known
// before each, and so first of all whether the game has ended on a goal.
Review ReviewGame(NumberedGraph& graph, const Game& game, Budget& budget,
                  absl::FunctionRef<void(const Review& so_far)> on_step);

}  // namespace puzzled::internal
