// Joins a puzzle to the tags that follow it in PUZZLED_PLUGIN.

#pragma once

#include <array>
#include <type_traits>
#include <vector>

#include "puzzled/internal/permutes/derived.h"
#include "puzzled/tags.h"

namespace puzzled::internal {

template <typename T>
inline constexpr bool kIsTag = false;
template <>
inline constexpr bool kIsTag<Costs> = true;
template <int64_t... kWatched>
inline constexpr bool kIsTag<Permutes<kWatched...>> = true;

template <typename T>
inline constexpr bool kIsRowOfLabels = false;
template <std::integral Label>
inline constexpr bool kIsRowOfLabels<std::vector<Label>> = true;
template <std::integral Label, size_t kSize>
inline constexpr bool kIsRowOfLabels<std::array<Label, kSize>> = true;

// The puzzle P with the tag Permutes<kWatched...>.
template <typename P, int64_t... kWatched>
struct Permuting : P {
  static_assert(kIsRowOfLabels<StateOf<P>>,
                "with Permutes, a State must be a std::array or a std::vector of small integers");
  static_assert(HasOneGoal<P> && !HasGoalTest<P> && !HasGoalList<P>,
                "with Permutes, write `State Goal() const`, and neither IsGoal nor Goals");

  using PuzzledLabelRules = LabelRulesOf<Permuting, kWatched...>;

  Derived puzzled_derived = {};
};

template <typename P>
inline constexpr bool kPermutes = false;
template <typename P, int64_t... kWatched>
inline constexpr bool kPermutes<Permuting<P, kWatched...>> = true;

template <typename P>
concept HasPermutes = kPermutes<P>;

// The type that the engine uses for the puzzle P. Those of the extras that are not Permutes add
// nothing.
template <typename P, typename... Extras>
struct WithTags {
  using Type = P;
};
template <typename P, typename Format, typename... Rest>
struct WithTags<P, Format, Rest...> : WithTags<P, Rest...> {};
template <typename P, int64_t... kWatched, typename... Rest>
struct WithTags<P, Permutes<kWatched...>, Rest...> : WithTags<Permuting<P, kWatched...>, Rest...> {
  static_assert(!HasPermutes<P>, "give the tag Permutes once, with all its labels");
};

template <typename P, typename... Extras>
using WithCosts = std::conditional_t<(std::same_as<Extras, Costs> || ...), Costing<P>, P>;

template <typename P, typename... Extras>
using Tagged = typename WithTags<WithCosts<P, Extras...>, Extras...>::Type;

template <typename P>
concept HasAnyTables = HasTables<P> || HasPermutes<P>;

// Whether the instance is searched as in sphere_search.h. That is known once its tables are loaded.
template <typename P>
bool UsesSpheres([[maybe_unused]] const PuzzleGraph<P>& graph) {
  if constexpr (HasPermutes<P>) {
    return !graph.weighted() && graph.puzzle().puzzled_derived.uses_spheres;
  }
  return false;
}

// Whether the puzzle now has all its tables, its own and those that are derived.
template <typename P>
bool LoadAllTables(P& puzzle, Budget& budget, LoadMode mode) {
  if (!LoadTables(puzzle, budget, mode)) return false;
  if constexpr (HasPermutes<P>) {
    const PuzzleGraph<P> graph(puzzle);
    const typename P::PuzzledLabelRules rules(graph);
    if (!graph.weighted()) return puzzle.puzzled_derived.Load(rules, mode, budget);
    // Derived tables count moves, so only the model is of use.
    puzzle.puzzled_derived.Load(rules, LoadMode::kIfReady, budget);
  }
  return true;
}

}  // namespace puzzled::internal
