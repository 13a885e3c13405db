// Finding the move that a player has typed.

#pragma once

#include <cstddef>
#include <vector>

#include "absl/strings/string_view.h"
#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

// kLoose also takes the other case and the other notation for a square, where that is unambiguous,
// and several names that are run together.
enum class Spelling { kExact, kLoose };

// The move that `word` names, or null. An exact name wins.
const NumberedGraph::Move* FindMove(const std::vector<NumberedGraph::Move>& moves,
                                    absl::string_view word, Spelling spelling);

// The move with the longest name that `text` begins with, or null. It never cuts a number in two.
const NumberedGraph::Move* FindFirstMove(const std::vector<NumberedGraph::Move>& moves,
                                         absl::string_view text);

}  // namespace puzzled::internal
