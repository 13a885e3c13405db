// Joins a puzzle with the tag Permutes to all that is derived from it.

#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/permutes/derived.h"
#include "puzzled/internal/permutes/derived_guidance.h"

namespace puzzled::internal {

template <typename T>
inline constexpr bool kIsRowOfLabels = false;
template <std::integral Label>
inline constexpr bool kIsRowOfLabels<std::vector<Label>> = true;
template <std::integral Label, size_t kSize>
inline constexpr bool kIsRowOfLabels<std::array<Label, kSize>> = true;

// As search/derivation.h describes it.
template <typename P, int64_t... kWatched>
struct PermutesDerivation {
  using Rules = LabelRulesOf<P, kWatched...>;
  using State = StateOf<P>;

  static constexpr char kAbility[] = "permutes";

  static std::optional<uint64_t> ModelCost(const PuzzleGraph<P>& graph) {
    return graph.facts().permutes ? Derived::ModelCost(Rules(graph)) : std::nullopt;
  }

  static SetUpStatus Load(P& puzzle, LoadMode mode, Budget& budget) {
    const PuzzleGraph<P> graph(puzzle);
    if (!graph.facts().permutes) return {};
    return puzzle.puzzled_derived.Load(Rules(graph), graph.weighted(), mode, budget);
  }

  static Guidance<State> Guide(const PuzzleGraph<P>& graph, Budget& budget) {
    const auto rules = std::make_shared<const Rules>(graph);
    const Guidance<LabelSpan> on_labels =
        MakeGuidance(*rules, graph.puzzle().puzzled_derived, budget);
    Guidance<State> guidance;
    if (on_labels.min_steps != nullptr) {
      guidance.min_steps = [rules, bound = on_labels.min_steps](const State& state) {
        std::array<uint8_t, kMaxPlaces> labels;
        return rules->Write(state, labels.data()) ? bound({labels.data(), state.size()}) : 0;
      };
    }
    if (on_labels.is_at_distance != nullptr) {
      guidance.is_at_distance = [rules, test = on_labels.is_at_distance](const State& state,
                                                                         Steps steps) {
        std::array<uint8_t, kMaxPlaces> labels;
        return !rules->Write(state, labels.data()) || test({labels.data(), state.size()}, steps);
      };
    }
    if (on_labels.solve_quickly != nullptr) {
      guidance.solve_quickly = [rules, solve = on_labels.solve_quickly](
                                   size_t effort, Steps ceiling) { return solve(effort, ceiling); };
    }
    return guidance;
  }

  static std::optional<std::string> FindFault(const PuzzleGraph<P>& graph) {
    return graph.facts().permutes ? FindPermutesFault(Rules(graph)) : std::nullopt;
  }
};

// The puzzle P with the tag Permutes<kWatched...>.
template <typename P, int64_t... kWatched>
struct Permuting : P {
  static_assert(kIsRowOfLabels<StateOf<P>>,
                "with Permutes, a State must be a std::array or a std::vector of small integers");
  static_assert(HasOneGoal<P> && !HasGoalTest<P> && !HasGoalList<P>,
                "with Permutes, write `State Goal() const`, and neither IsGoal nor Goals");

  using PuzzledDerivation = PermutesDerivation<Permuting, kWatched...>;

  Derived puzzled_derived = {};
};

template <typename P>
inline constexpr bool kPermutes = false;
template <typename P, int64_t... kWatched>
inline constexpr bool kPermutes<Permuting<P, kWatched...>> = true;

template <typename P>
concept HasPermutes = kPermutes<P>;

}  // namespace puzzled::internal
