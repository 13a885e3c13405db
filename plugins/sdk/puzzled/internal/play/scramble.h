#pragma once

#include <optional>

#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// For a solver whose start is a scramble: the solution that takes the scramble's moves back.
// Nullopt unless the scramble is a plain list of the instance's own moves.
std::optional<Solution> UndoScramble(const Solver& solver, Arguments arguments, Instance& scrambled,
                                     Budget& budget);

}  // namespace puzzled::internal
