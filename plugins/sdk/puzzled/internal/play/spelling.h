// Finding the move that a player has typed.

#pragma once

#include <cstddef>
#include <vector>

#include "absl/strings/string_view.h"
#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

// What may stand for a move's name, where that is unambiguous. By default, only the name itself.
struct Spelling {
  bool any_case = false;  // The other letter case, and the other notation for a square.
  bool runs = false;      // Several names in one word, and a name with blanks in several words.
};

// The move that `word` names, or null. An exact name wins.
const NumberedGraph::Move* FindMove(const std::vector<NumberedGraph::Move>& moves,
                                    absl::string_view word, Spelling spelling = {});

// The move with the longest name that `text` begins with, or null. It never cuts a number in two.
const NumberedGraph::Move* FindFirstMove(const std::vector<NumberedGraph::Move>& moves,
                                         absl::string_view text, Spelling spelling);

// Whether `text` and then a blank is the start of a move's name.
bool BeginsSpacedName(const std::vector<NumberedGraph::Move>& moves, absl::string_view text);

}  // namespace puzzled::internal
