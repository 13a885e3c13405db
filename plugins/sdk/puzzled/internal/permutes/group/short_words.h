#pragma once

#include <optional>

#include "puzzled/internal/permutes/group/move_system.h"
#include "puzzled/internal/permutes/group/stabilizer_chain.h"

namespace puzzled::internal {

// Some moves that rearrange `from` into `to`. It puts one piece after another in its place, each by
// a short sequence that keeps the earlier ones (Minkwitz, 1998), and a beam chooses among such
// sequences. The result is far from the shortest, but it takes little time however large the group
// is. With more `effort` it is usually shorter. The system has one context, and its moves can be
// undone. Nullopt if the group is not known to join the two, or if the budget stops.
std::optional<Path> SpellInMoves(const MoveSystem& system, const StabilizerChain& group,
                                 LabelSpan from, LabelSpan to, size_t effort, Budget& budget);

}  // namespace puzzled::internal
