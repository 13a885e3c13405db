// The algorithms for a puzzle with the tag Permutes. They run on what was derived from its rules,
// so they are compiled once, and each path is checked against the rules themselves.

#pragma once

#include <optional>

#include "puzzled/internal/permutes/permuting.h"
#include "puzzled/internal/search/algorithm.h"

namespace puzzled::internal {

// Reads the distance from a table of every state, where there are few enough. Otherwise it still
// knows a start that cannot be solved. It explores on bit arrays.
class DerivedTable {
 public:
  static constexpr Algorithm kAlgorithm = {
      .name = "derived-table",
      .role = Algorithm::kLookUp,
      .applies = [](const Profile& profile) { return profile.derives; },
      .reads_tables = true,
      .keeps_move_order = true,
      .traces_cheaply = true};

  template <HasPermutes P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& /*budget*/) {
    const Derived& derived = graph.puzzle().puzzled_derived;
    if (derived.model == nullptr) return {SearchResult::kInapplicable};
    return LookUp(typename P::PuzzledDerivation::Rules(graph), derived, max_path_steps);
  }

  template <HasPermutes P>
  static std::optional<Census> Explore(const PuzzleGraph<P>& graph, const Exploration& exploration,
                                       Budget& budget) {
    if (!graph.facts().permutes || exploration.merges) return std::nullopt;
    return Sweep(typename P::PuzzledDerivation::Rules(graph), exploration, budget);
  }

  static SearchResult LookUp(const LabelRules& rules, const Derived& derived, Steps max_path_steps);

 private:
  static std::optional<Census> Sweep(const LabelRules& rules, const Exploration& exploration,
                                     Budget& budget);
};

// IDA* under derived spheres or pattern databases, without the sequences of moves that others make
// needless. Unless it has spheres, it is inapplicable with no bound at all, and where it cannot
// tell that there is a solution.
class DerivedIdaStar {
 public:
  static constexpr Algorithm kAlgorithm = {
      .name = "derived-ida-star",
      .applies = [](const Profile& profile) { return profile.derives && !profile.weighted; },
      .reads_tables = true,
      .keeps_move_order = true,
      .deepens = true,
      .traces_cheaply = true};

  template <HasPermutes P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    const Derived& derived = graph.puzzle().puzzled_derived;
    if (derived.model == nullptr) return {SearchResult::kInapplicable};
    return Search(typename P::PuzzledDerivation::Rules(graph), derived, max_path_steps, budget);
  }

 private:
  static SearchResult Search(const LabelRules& rules, const Derived& derived, Steps max_path_steps,
                             Budget& budget);
};

}  // namespace puzzled::internal
