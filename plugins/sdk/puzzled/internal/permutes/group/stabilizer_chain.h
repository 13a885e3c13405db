#pragma once

#include <optional>
#include <span>
#include <vector>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/permutes/group/labels.h"

namespace puzzled::internal {

enum class Solvability { kSolvable, kUnsolvable, kUnknown };

// A group of permutations, held so that its size and its members are known without listing them.
// Level k is the subgroup that fixes the first k places of the base (Sims, 1970; Knuth, 1991).
class StabilizerChain {
 public:
  // `base` is all the places, in any order. The chain means nothing if the budget stops.
  StabilizerChain(std::span<const Permutation> generators, LabelSpan base, Budget& budget);

  // Makes it the group that its members and this permutation generate.
  void Add(const Permutation& generator, Budget& budget) { Add(0, generator, budget); }

  bool Contains(const Permutation& permutation) const { return Contains(0, permutation); }

  // Inexact beyond 2^53.
  double order() const;

  // A few that generate the group.
  const std::vector<Permutation>& generators() const { return levels_[0].generators; }

  // Whether some member rearranges `from` into `to`. With repeated labels that takes a search, and
  // it is kUnknown if that is too long. Places whose labels are rare should be first in the base.
  Solvability SolvabilityOf(LabelSpan from, LabelSpan to) const;

  // Such a member, if that search finds one.
  std::optional<Permutation> Connection(LabelSpan from, LabelSpan to) const;

  // A place of the base, and how many labels can come there while the earlier places stay fixed.
  struct BasePlace {
    uint8_t place;
    size_t cosets;
  };

  // Those with more than one.
  std::vector<BasePlace> Base() const;

 private:
  static constexpr int kMaxTries = 100'000;

  struct Coset {
    Permutation member;
    Permutation inverse;
  };

  struct Level {
    uint8_t place;
    std::vector<Permutation> generators = {};
    std::vector<Coset> cosets = {};
    std::vector<int> coset_from = {};  // The one that brings each place's label here, or -1.
  };

  bool Contains(size_t level, Permutation permutation) const;
  void Add(size_t level, const Permutation& permutation, Budget& budget);
  std::optional<Permutation> Search(size_t level, LabelSpan from, LabelSpan to,
                                    int& tries_left) const;

  std::vector<Level> levels_;
};

}  // namespace puzzled::internal
