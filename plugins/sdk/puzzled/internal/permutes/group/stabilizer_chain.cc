#include "puzzled/internal/permutes/group/stabilizer_chain.h"

#include <random>

namespace puzzled::internal {

StabilizerChain::StabilizerChain(std::span<const Permutation> generators, LabelSpan base,
                                 Budget& budget) {
  const Permutation identity = Identity(base.size());
  for (const uint8_t place : base) {
    Level level = {.place = place, .cosets = {{identity, identity}}};
    level.coset_from.assign(base.size(), -1);
    level.coset_from[place] = 0;
    levels_.push_back(std::move(level));
  }
  // Two or three long products usually generate it all, and fewer generators make less work.
  std::mt19937 random(1);
  for (int count = 0; count < 3 && generators.size() > 3; ++count) {
    Permutation product = identity;
    for (size_t factor = 0; factor < 4 * generators.size() + count; ++factor) {
      product = Apply(product, generators[random() % generators.size()]);
    }
    Add(0, product, budget);
  }
  for (const Permutation& generator : generators) Add(0, generator, budget);
}

double StabilizerChain::order() const {
  double order = 1;
  for (const Level& level : levels_) order *= static_cast<double>(level.cosets.size());
  return order;
}

bool StabilizerChain::Contains(size_t level, Permutation permutation) const {
  for (const Level& at : std::span(levels_).subspan(level)) {
    const int coset = at.coset_from[permutation[at.place]];
    if (coset < 0) return false;
    if (coset > 0) permutation = Apply(at.cosets[coset].inverse, permutation);
  }
  return true;
}

// Each product of a generator and a coset either is a new coset, or gives a member of the next
// level.
void StabilizerChain::Add(size_t level, const Permutation& permutation, Budget& budget) {
  if (!budget.Tick() || Contains(level, permutation)) return;
  Level& at = levels_[level];
  at.generators.push_back(permutation);
  std::vector<Permutation> products;
  products.reserve(at.cosets.size());
  for (const Coset& coset : at.cosets) products.push_back(Apply(permutation, coset.member));
  for (size_t next = 0; next < products.size(); ++next) {
    const Permutation product = products[next];
    int& coset = at.coset_from[product[at.place]];
    if (coset >= 0) {
      Add(level + 1, Apply(at.cosets[coset].inverse, product), budget);
      continue;
    }
    coset = static_cast<int>(at.cosets.size());
    at.cosets.push_back({product, Inverse(product)});
    for (const Permutation& generator : at.generators) {
      products.push_back(Apply(generator, product));
    }
  }
}

Solvability StabilizerChain::SolvabilityOf(LabelSpan from, LabelSpan to) const {
  int tries_left = kMaxTries;
  if (Search(0, from, to, tries_left)) return Solvability::kSolvable;
  return tries_left > 0 ? Solvability::kUnsolvable : Solvability::kUnknown;
}

std::optional<Permutation> StabilizerChain::Connection(LabelSpan from, LabelSpan to) const {
  int tries_left = kMaxTries;
  return Search(0, from, to, tries_left);
}

std::vector<StabilizerChain::BasePlace> StabilizerChain::Base() const {
  std::vector<BasePlace> base;
  for (const Level& level : levels_) {
    if (level.cosets.size() > 1) base.push_back({level.place, level.cosets.size()});
  }
  return base;
}

std::optional<Permutation> StabilizerChain::Search(size_t level, LabelSpan from, LabelSpan to,
                                                   int& tries_left) const {
  if (level == levels_.size()) return Identity(from.size());
  const Level& at = levels_[level];
  for (const Coset& coset : at.cosets) {
    if (from[coset.member[at.place]] != to[at.place]) continue;
    --tries_left;
    if (tries_left <= 0) return std::nullopt;
    if (at.cosets.size() == 1) return Search(level + 1, from, to, tries_left);
    const auto rest = Search(level + 1, Apply(from, coset.member), to, tries_left);
    if (rest) return Apply(coset.member, *rest);
  }
  return std::nullopt;
}

}  // namespace puzzled::internal
