// Derives the phases of a solution. Each takes a state from one subgroup into a smaller one, by the
// moves that are in the first, as Thistlethwaite and Kociemba did by hand for Rubik's cube.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "puzzled/internal/permutes/group/stabilizer_chain.h"
#include "puzzled/internal/rules/puzzle_graph.h"

namespace puzzled::internal {

inline bool Commute(const Permutation& a, const Permutation& b) {
  return Apply(a, b) == Apply(b, a);
}

// The group that some of the moves generate.
struct Subgroup {
  StabilizerChain members;
  std::vector<MoveIndex> moves = {};  // All that are in it, but for repeats and idle ones.
  Labels orbits = {};                 // For each place, the first place of its orbit.
};

struct SubgroupChain {
  // From the whole group down, each within one phase of the one before. The last has only the
  // identity, unless no phase leads on from it.
  std::vector<std::shared_ptr<const Subgroup>> subgroups;

  // For each phase, about how many ways there are to colour the places by the smaller one's orbits.
  std::vector<double> colourings;

  // For each phase, about how many moves a search tries before it finds a way through.
  std::vector<double> probes;
};

// The most colourings that a phase keeps in its table.
inline constexpr double kMaxBallSize = 2'400'000;

// A state that has the right colours must still be tested, since they do not show parity. That
// takes as long as trying so many moves.
inline constexpr int kProbesForEachTest = 100;

// Each move's inverse is a move too. No phase seems to need over `max_probes`. It means nothing if
// the budget stops.
SubgroupChain FindSubgroupChain(std::span<const Permutation> moves, double max_probes,
                                Budget& budget);

}  // namespace puzzled::internal
