// An algorithm is a struct, in a file of its own, that algorithms.h lists:
//
//   struct Example {
//     static constexpr Algorithm kAlgorithm = {.name = "example"};
//
//     template <HasWhatItNeeds P>
//     static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget);
//   };
//
// The constraint on Run says what it needs of the rules. One that can also count the states at
// each distance has an `Explore`; see explore.h. One that can find the distance after each first
// move in little more time than Run takes has this too, which gives no path:
//
//     static SearchResult Measure(const PuzzleGraph<P>&, MoveDistances& after, Budget&);
//
// If it solves the instance, `after` has at least one best move, even if the budget then stops.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/search/search_result.h"

namespace puzzled::internal {

// In a search from both ends, the forward side goes alone for this many states. A state that a
// great many moves lead to, as a reset does, is then met from the start and never expanded
// backwards.
inline constexpr uint32_t kHeadStart = 64;

// All that the choice of an algorithm depends on. It says nothing of budgets or caches, so that one
// request always gets one path.
struct Profile {
  uint64_t ranks = kTooManyStates;
  bool searchable_backwards = false;
  bool has_rank_moves = false;
  bool has_tables = false;
  bool has_bound = false;
  bool may_guide = false;  // A beam has a bound to steer by, or may once tables are loaded.
  bool weighted = false;
};

struct Algorithm {
  // What users call it, in --strategy and in results.
  const char* name;

  // It answers at once or says kInapplicable, so it is tried before any search.
  bool looks_up = false;

  // Whether it is a good choice for a search. The first in the list that says so is run.
  bool (*suits)(const Profile& profile) = [](const Profile& /*profile*/) { return true; };

  // What it costs to set up, in expansions. The next algorithm that suits gets that many first.
  uint64_t (*setup_cost)(const Profile& profile) = nullptr;

  // It finds the least cost. The others count moves, and cannot solve a weighted instance.
  bool heeds_costs = false;

  // It calls rules that the puzzle's tables make better.
  bool reads_tables = false;

  // It finds the first shortest path in move order, and not just a shortest one.
  bool keeps_move_order = false;

  // The path takes little time or memory beyond the search for the number of steps.
  bool traces_cheaply = false;

  // It may say kInapplicable when it is chosen. The next that suits and keeps to move order then
  // runs.
  bool may_decline = false;

  // It makes do with the memory that there is, and so takes over from a search that runs out.
  bool fits_any_memory = false;
};

// In order of preference.
using AlgorithmSpan = std::span<const Algorithm* const>;

struct Exploration {
  // The algorithm was asked for by name, so it must try even if the budget seems too small.
  bool forced = false;

  // Hears the size of each layer as it is finished.
  std::function<void(uint64_t states)> on_layer;
};

// What an exploration gives back.
struct Census {
  static constexpr size_t kMostFarthest = 5;

  std::vector<std::string> farthest = {};  // Empty if the budget stopped.
  const Algorithm* algorithm = nullptr;    // Set by whoever ran it.
};

}  // namespace puzzled::internal
