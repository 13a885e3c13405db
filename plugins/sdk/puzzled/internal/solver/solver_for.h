#pragma once

#include <memory>
#include <vector>

#include "puzzled/internal/rules/near_miss.h"
#include "puzzled/internal/solver/format_for.h"
#include "puzzled/internal/solver/instance_for.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

template <typename P>
std::vector<const char*> AbilitiesOf() {
  const Facts facts = FactsOfSolver<P>();
  const bool is_searchable_backwards = IsSearchableBackwards(facts);
  std::vector<const char*> abilities;
  if (HasCosts<P>) abilities.push_back("costs");
  if constexpr (HasDerivation<P>) {
    if (facts.permutes) abilities.push_back(P::PuzzledDerivation::kAbility);
  }
  if (facts.symmetric) abilities.push_back("symmetric");
  if (facts.guided) abilities.push_back("guided");
  if (facts.ranks) abilities.push_back("ranks");
  if (facts.ranks && HasRankMoves<P>) abilities.push_back("rank-moves");
  if (is_searchable_backwards) abilities.push_back("reverse-moves");
  if (facts.lower_bound) abilities.push_back("lower-bound");
  if (facts.lower_bound && is_searchable_backwards && HasPerimeter<P>) {
    abilities.push_back("bound-to");
  }
  if (facts.walker) abilities.push_back("walker");
  if (facts.leaps) abilities.push_back("leaps");
  if (facts.shortcut) abilities.push_back("shortcut");
  if (facts.ranks && is_searchable_backwards && HasDistanceTable<P>) {
    abilities.push_back("graph-key");
  }
  if (HasTables<P>) abilities.push_back("tables");
  if (HasDraw<P>) abilities.push_back("pictures");
  if (HasRandomize<P>) abilities.push_back("randomize");
  return abilities;
}

template <typename P>
const char* StartParameterOf() {
  if constexpr (HasStartParameter<P>) return P::kStartParameter;
  if constexpr (HasScramble<P>) return P::kScrambleParameter;
  return "";
}

template <typename P>
Randomize RandomizeOf() {
  if constexpr (HasRandomize<P>) {
    return
        [](Dice& dice, Instance& instance) { InstanceFor<P>::PuzzleOf(instance).Randomize(dice); };
  }
  return nullptr;
}

// `Extra` is a format or a tag.
template <typename P, typename Extra>
constexpr bool CheckExtra() {
  if constexpr (kIsTag<Extra>) {
    return true;
  } else {
    return CheckFormat<Extra, P>();
  }
}

template <typename P, typename Extra>
void AddFormat([[maybe_unused]] std::vector<FormatInfo>& formats) {
  if constexpr (!kIsTag<Extra>) formats.push_back(FormatFor<P, Extra>());
}

template <typename P, typename... Extras>
std::vector<FormatInfo> FormatsOf() {
  std::vector<FormatInfo> formats;
  (AddFormat<P, Extras>(formats), ...);
  formats.push_back(LinesFormatFor<P>());
  return formats;
}

// The Solver for one puzzle, with its tags and its judge formats.
template <typename Rules, typename... Extras>
const Solver& SolverFor() {
  static_assert(CheckRules<WithCosts<Rules, Extras...>>(),
                "this is not a puzzle; the error above says why");
  using P = Tagged<Rules, Extras...>;
  static_assert((CheckExtra<P, Extras>() && ...), "this is not a format; the error above says why");
  static const Solver kSolver = {.name = P::kName,
                                 .summary = P::kSummary,
                                 .example = P::kExample,
                                 .parameters = InstanceFor<P>().fields().parameters(),
                                 .formats = FormatsOf<P, Extras...>(),
                                 .algorithms = AlgorithmsOf<P>(),
                                 .abilities = AbilitiesOf<P>(),
                                 .start_parameter = StartParameterOf<P>(),
                                 .start_is_scramble = HasScramble<P>,
                                 .randomize = RandomizeOf<P>(),
                                 .new_instance = []() -> std::unique_ptr<Instance> {
                                   return std::make_unique<InstanceFor<P>>();
                                 }};
  return kSolver;
}

}  // namespace puzzled::internal
