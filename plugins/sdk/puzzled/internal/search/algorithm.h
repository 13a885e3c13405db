// An algorithm is a struct, in a file of its own, that solver/algorithms.h lists:
//
//   struct Example {
//     static constexpr Algorithm kAlgorithm = {.name = "example"};
//
//     template <HasWhatItNeeds P>
//     static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget);
//   };
//
// The constraint on Run says what members it needs of the rules, and `applies` says what it needs
// of an instance. One that can also count the states at each distance has an `Explore`; see
// solver/explore.h. One that can find the distance after each first move in little more time than
// Run takes has this too, which gives no path, or else kInapplicable:
//
//     static SearchResult MeasureMoves(const PuzzleGraph<P>&, MoveDistances& after, Budget&);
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
  // Whether a bound on the number of moves is worth having where they have costs.
  bool IsSteeredBySteps() const {
    return has_step_bound && (has_bound || has_min_cost || !searchable_backwards);
  }

  // Whether a quick search has something to steer by, or may once tables are loaded.
  bool MayGuide() const { return has_bound || has_walker || derives; }

  uint64_t ranks = kTooManyStates;
  bool searchable_backwards = false;
  bool has_rank_moves = false;
  bool has_bound = false;
  bool has_walker = false;
  // It has leaps or a perimeter, which a search from both ends lacks.
  bool has_strong_guide = false;
  bool has_own_tables = false;
  bool weighted = false;
  // From a walker or a shortcut; or from derived tables, which only to break ties are too dear.
  bool has_step_bound = false;
  bool has_min_cost = false;
  size_t measures = 0;   // Of the puzzle's guess. No exact search depends on it.
  bool derives = false;  // A tag has the engine derive a model of the rules, and tables from that.
  uint64_t model_cost = 0;   // In expansions. 0 if it is too quick to matter.
  uint32_t first_moves = 0;  // They are counted only if it derives.
};

struct Algorithm {
  enum Role {
    kLookUp,    // It answers at once or declines. It counts moves, so of a weighted instance it can
                // tell only that there is no solution.
    kSearch,    // It may decline too, with kInapplicable.
    kFallback,  // It makes do with the memory that there is.
  };

  // What users call it, in --strategy and in results.
  const char* name;
  Role role = kSearch;

  // Whether it can take the instance, and whether it is then a good choice.
  bool (*applies)(const Profile& profile) = [](const Profile& profile) {
    return !profile.weighted;
  };
  bool (*suits)(const Profile& profile) = [](const Profile& /*profile*/) { return true; };

  // What it costs to set up, in expansions. One that suits and costs nothing gets that many first.
  uint64_t (*setup_cost)(const Profile& profile) = [](const Profile& /*profile*/) {
    return uint64_t{0};
  };

  // It calls rules that the puzzle's tables make better.
  bool reads_tables = false;

  // By single moves, it finds the first best path in their order, and not just any best one.
  bool keeps_move_order = false;

  // It goes on from the lower bound that has been proved, so it can pause between two rounds.
  bool deepens = false;

  // The path takes little time or memory beyond the search for the number of steps.
  bool traces_cheaply = false;
};

// For Algorithm::applies.
constexpr bool ToAnyInstance(const Profile& /*profile*/) { return true; }

// In order of preference.
using AlgorithmSpan = std::span<const Algorithm* const>;

struct Exploration {
  // The algorithm was asked for by name, so it must try even if the budget seems too small.
  bool forced = false;

  // It counts classes, and not states.
  bool merges = false;

  // Hears the size of each layer as it is finished.
  std::function<void(uint64_t states)> on_layer;
};

// What an exploration gives back.
struct Census {
  static constexpr size_t kMaxFarthest = 5;

  std::vector<std::string> farthest = {};  // Empty if the budget stopped.
  const Algorithm* algorithm = nullptr;    // Set by whoever ran it, as is the next.
  bool up_to_symmetry = false;
};

}  // namespace puzzled::internal
