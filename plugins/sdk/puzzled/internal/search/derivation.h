// How a tag that derives things from the rules joins the engine. It adds to the puzzle a type
//
//   struct PuzzledDerivation {
//     static constexpr char kAbility[];
//
//     // Nullopt if nothing can be derived for the instance; else Profile::model_cost.
//     static std::optional<uint64_t> ModelCost(const PuzzleGraph<P>&);
//
//     static SetUpStatus Load(P&, LoadMode, Budget&);
//     static Guidance<State> Guide(const PuzzleGraph<P>&, Budget&);
//
//     // How the tag's law is broken at the start, or an empty string.
//     // Nullopt if it does not apply.
//     static std::optional<std::string> FindFault(const PuzzleGraph<P>&);
//   };
//
// and it lists any algorithms of its own in solver/algorithms.h.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "puzzled/internal/search/search_result.h"
#include "puzzled/internal/tables/loader.h"

namespace puzzled::internal {

template <typename P>
concept HasDerivation = requires { typename P::PuzzledDerivation; };

template <typename P>
concept HasAnyTables = HasTables<P> || HasDerivation<P>;

// What has to be made before a search, in the order that it is made.
enum class SetUp { kNone, kModel, kTables };

// The expansions of an instance that is too easy to wait for tables of the usual size.
inline constexpr uint64_t kUsualTableCost = 500'000;

struct SetUpStatus {
  bool complete() const { return done == SetUp::kTables; }

  SetUp done = SetUp::kTables;
  uint64_t table_cost = kUsualTableCost;  // In expansions. It is known once there is a model.
};

// Of a search that proves nothing.
struct QuickResult {
  std::optional<Solution> found = std::nullopt;
  bool was_cut = false;  // More effort may do better.
};

// What the tables that are loaded now can tell a search, about the states that the start reaches.
// Each part may be null.
template <typename State>
struct Guidance {
  // From 0 to kDeadEnd.
  std::function<Steps(const State&)> min_steps = nullptr;

  // Whether a state that is no nearer to a goal is just that far. False if the budget stops.
  std::function<bool(const State&, Steps)> is_at_distance = nullptr;

  // Looks for a solution from the start that costs less than `ceiling`.
  std::function<QuickResult(size_t effort, Steps ceiling)> solve_quickly = nullptr;
};

// Loads the puzzle's own tables, and those that are derived.
template <typename P>
SetUpStatus LoadAllTables(P& puzzle, Budget& budget, LoadMode mode) {
  const bool has_own = LoadTables(puzzle, budget, mode);
  SetUpStatus status;
  if constexpr (HasDerivation<P>) status = P::PuzzledDerivation::Load(puzzle, mode, budget);
  if (!has_own) status.done = std::min(status.done, SetUp::kModel);
  return status;
}

}  // namespace puzzled::internal
