// Tags state facts about a puzzle. They follow the rules in PUZZLED_PLUGIN, in any order with the
// formats:
//
//   PUZZLED_PLUGIN(Cube, puzzled::Permutes<>)
//   PUZZLED_PLUGIN(Tiles, puzzled::Permutes<0>, Poj1077)

#pragma once

#include <cstdint>

namespace puzzled {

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
