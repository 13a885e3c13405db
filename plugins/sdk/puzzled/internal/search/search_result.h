#pragma once

#include <limits>
#include <optional>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/rules/puzzle_graph.h"

namespace puzzled::internal {

struct Algorithm;

// What every algorithm gives back.
struct SearchResult {
  enum Outcome {
    kSolved,
    kUnsolvable,
    kGaveUp,        // The budget says why.
    kInapplicable,  // The algorithm cannot take this instance.
  };

  // For a search with no state left to expand. If the budget stopped, some may have been dropped.
  static SearchResult Exhausted(const Budget& budget) {
    return {budget.stopped() ? kGaveUp : kUnsolvable};
  }

  // Solved, with no path.
  static SearchResult Of(Length length, bool weighted) {
    if (length == kNoWay) return {kUnsolvable};
    SearchResult result = {kSolved, Checked(length).steps};
    if (weighted) result.cost = length.cost;
    return result;
  }

  // Whether `steps` is the answer.
  bool proved() const { return outcome == kSolved || outcome == kUnsolvable; }

  // That of a best solution, or kNoWay, if it is proved.
  Length length() const {
    return outcome == kSolved ? Length{cost.value_or(steps), steps} : kNoWay;
  }

  Outcome outcome = kGaveUp;
  Steps steps = kNoPath;
  std::optional<Path> path = {};         // Of a solution, if it was wanted and there was room.
  const Algorithm* algorithm = nullptr;  // Set by whoever ran it.
  std::optional<Steps> cost = {};        // Of a solution, if the instance is weighted.
};

// For each of a player's moves from a start, the best that can be done after it, if that is known.
using MoveDistances = std::vector<std::optional<Length>>;

// A solution that need not be the best.
struct Solution {
  Length length;
  Path path;
};

// The two ends of the range of `max_path_steps`, the most steps for which a path is wanted.
inline constexpr Steps kPathNotWanted = -1;
inline constexpr Steps kPathOfAnyLength = std::numeric_limits<Steps>::max();

// Whether a solution of `steps` is to come with its path. There must be room for its states too,
// since whoever plays it may keep them.
template <typename State>
bool IsPathWanted(Steps steps, Steps max_path_steps, const Budget& budget) {
  constexpr Steps kMaxSteps = Steps{1} << 40;
  return steps <= max_path_steps && steps <= kMaxSteps &&
         budget.memory().Fits(steps * (sizeof(MoveIndex) + sizeof(State)));
}

}  // namespace puzzled::internal
