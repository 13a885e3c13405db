// Tags state facts about a puzzle. They follow the rules in PUZZLED_PLUGIN, in any order with the
// formats:
//
//   PUZZLED_PLUGIN(Bridge, puzzled::Costs)
//   PUZZLED_PLUGIN(Cube, puzzled::Permutes<>)
//   PUZZLED_PLUGIN(Tiles, puzzled::Permutes<0>, Poj1077)

#pragma once

#include <cstdint>

namespace puzzled {

// Moves have costs, and the best solution is the one of least cost, and among those of fewest
// moves. Moves gives a cost right after the next state, as in `move(next, Cost{5}, "name")`. It is
// 1 if it is left out. Law: no cost is negative.
//
// LowerBound is then a bound on cost, and Leaps may give costs. The other abilities still count
// moves, so they serve only to show that an instance is unsolvable. But a puzzle may add `bool
// UnitCosts() const`, to say of an instance that each of its moves costs 1. That instance is
// treated as if there were no tag.
struct Costs {};

// Moves only rearrange the labels of the state. The engine learns them as permutations, and derives
// from those which starts can be solved, ranks, and tables of distances.
//
// The state is a std::array or a std::vector of small integers, which may repeat, and the puzzle
// has `State Goal() const`. Law: which moves exist, and how each rearranges the places, depends on
// nothing but the parameters and where the labels kWatched are. To learn the moves, the engine
// calls Moves on states whose other labels all differ, counting up from the least.
template <int64_t... kWatched>
struct Permutes {};

}  // namespace puzzled
