#include "puzzled/internal/permutes/spheres/class_hash.h"

#include <algorithm>
#include <bitset>
#include <utility>

#include "puzzled/internal/permutes/spheres/lane_sums.h"
#include "puzzled/internal/permutes/spheres/stable_hash.h"

namespace puzzled::internal {
namespace {

uint64_t HashOfDigest(uint64_t digest) {
  const uint64_t product = (digest ^ digest >> 32) * 0x9E3779B97F4A7C15;
  return product ^ product >> 32;
}

}  // namespace

ClassHash::Instructions ClassHash::FastestInstructions() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return Instructions::kAvx2;
#endif
  return Instructions::kPortable;
}

ClassHash::ClassHash(std::span<const Permutation> moves, const Pieces& pieces,
                     std::span<const Symmetry> symmetries, Instructions instructions)
    : instructions_(instructions),
      joins_inverses_(pieces.goal_colours() == Identity(pieces.goal_colours().size())) {
  for (size_t place = 0; place < pieces.goal_colours().size(); ++place) {
    if (place == std::ranges::min(pieces.mates(place))) AddTerms(place, pieces, symmetries);
  }
  for (const Permutation& move : moves) AddMove(move);
}

// A few symmetries get several lanes each, with terms of their own.
void ClassHash::AddTerms(uint8_t place, const Pieces& pieces,
                         std::span<const Symmetry> symmetries) {
  const Labels& goal = pieces.goal_colours();
  const size_t first_term = terms_.size();
  slots_.push_back({static_cast<uint32_t>(first_term), place, place});
  terms_.resize(first_term + std::ranges::max(goal) + 1);
  const size_t lanes = kLanes / symmetries.size() * symmetries.size();
  for (size_t home = 0; home < goal.size(); ++home) {
    if (!pieces.ShareOrbit(place, home)) continue;
    Lanes term = {};
    for (size_t lane = 0; lane < lanes; ++lane) {
      const Symmetry& symmetry = symmetries[lane % symmetries.size()];
      const uint64_t copy = lane / symmetries.size();
      for (size_t mate = 0; mate < pieces.mates(place).size(); ++mate) {
        uint64_t where = symmetry.places[pieces.mates(place)[mate]];
        uint64_t what = symmetry.colours[goal[pieces.mates(home)[mate]]];
        // The inverse of a state has the same pairs, each the other way round.
        if (joins_inverses_ && where > what) std::swap(where, what);
        term.bytes[lane] += StableHash(copy << 16 | where << 8 | what) >> 56;
      }
    }
    terms_[first_term + goal[home]] = term;
  }
}

void ClassHash::AddMove(LabelSpan permutation) {
  Move move = {.family = moves_.size()};
  for (const Slot& slot : slots_) {
    const uint8_t source = permutation[slot.place];
    if (source != slot.place) move.shifted.push_back({slot.first_term, slot.place, source});
  }
  if (!moves_.empty() &&
      std::ranges::equal(move.shifted, moves_.back().shifted, {}, &Slot::place, &Slot::place)) {
    move.family = moves_.back().family;
  }
  moves_.push_back(std::move(move));
}

uint64_t ClassHash::Hash(LabelSpan colours) const {
  PortableLaneSum sum;
  for (const Slot& slot : slots_) sum.Add(terms_[slot.first_term + colours[slot.place]]);
  return HashOfDigest(sum.Digest());
}

template <typename Sum>
[[gnu::always_inline]] inline void ClassHash::HashAfterWith(
    const uint8_t* colours, std::span<const MovePruning::Branch> branches, uint64_t* hashes) const {
  const Lanes* const terms = terms_.data();
  Sum whole;
  for (const Slot& slot : slots_) whole.Add(terms[slot.first_term + colours[slot.place]]);
  Sum unmoved;
  size_t family = moves_.size();
  for (size_t index = 0; index < branches.size(); ++index) {
    const Move& move = moves_[branches[index].move];
    if (move.family != family) {
      family = move.family;
      unmoved = whole;
      for (const Slot& slot : move.shifted) {
        unmoved.Subtract(terms[slot.first_term + colours[slot.place]]);
      }
    }
    Sum sum = unmoved;
    for (const Slot& slot : move.shifted) sum.Add(terms[slot.first_term + colours[slot.source]]);
    hashes[index] = HashOfDigest(sum.Digest());
  }
}

#ifdef __x86_64__
[[gnu::target("avx2"), gnu::flatten]] void ClassHash::HashAfterWithAvx2(
    const uint8_t* colours, std::span<const MovePruning::Branch> branches, uint64_t* hashes) const {
  HashAfterWith<Avx2LaneSum>(colours, branches, hashes);
}
#endif

void ClassHash::HashAfter(LabelSpan colours, std::span<const MovePruning::Branch> branches,
                          uint64_t* hashes) const {
#ifdef __x86_64__
  if (instructions_ == Instructions::kAvx2) {
    HashAfterWithAvx2(colours.data(), branches, hashes);
    return;
  }
#endif
  HashAfterWith<PortableLaneSum>(colours.data(), branches, hashes);
}

}  // namespace puzzled::internal
